#include "formats/editors/walls.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/file.h"

namespace wend {
namespace {

std::string Folded(const std::string& name) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(name));
}

absl::Status AskForWalls(const std::string& problem, const std::set<Mark>& marks) {
  return absl::InvalidArgumentError(absl::StrCat(
      problem,
      ". Name what does with the option `walls` (wend load --walls NAME), or give \"none\". ",
      "The map has ", ListMarks(marks)));
}

}  // namespace

std::string ListMarks(const std::set<Mark>& marks) {
  constexpr int kMostOfAKind = 24;
  std::string text;
  std::string kind;
  int count = 0;
  for (const Mark& mark : marks) {
    if (mark.kind != kind) {
      kind = mark.kind;
      count = 0;
      absl::StrAppend(&text, text.empty() ? "" : "; ", kind);
    }
    if (++count <= kMostOfAKind) {
      absl::StrAppend(&text, count == 1 ? " " : ", ", QuotedExcerpt(mark.name));
    } else if (count == kMostOfAKind + 1) {
      text += " and more";
    }
  }
  return text.empty() ? "nothing" : text;
}

bool IsCollisionName(const std::string& name) {
  const std::string word = Folded(name);
  return word == "collision" || word == "collisions" || word == "collides" || word == "collider" ||
         word == "colliders";
}

bool IsWallName(const std::string& name) {
  const std::string word = Folded(name);
  return word == "wall" || word == "walls";
}

absl::StatusOr<Walls> Walls::Choose(const std::set<Mark>& marks, const LoadOptions& options) {
  std::set<std::string> wanted;
  for (const std::string& name : options.walls) wanted.insert(Folded(name));
  Mark::Custom best = Mark::Custom::kFallback;
  for (const Mark& mark : marks) best = std::max(best, mark.custom);

  Walls walls;
  std::set<std::string> found = {"none"};
  for (const Mark& mark : marks) {
    if (wanted.empty() ? mark.custom == best : wanted.contains(Folded(mark.name))) {
      walls.chosen_.insert(mark);
      found.insert(Folded(mark.name));
    }
  }
  if (wanted.empty() && walls.chosen_.empty()) return AskForWalls("nothing marks the walls", marks);
  for (const std::string& name : options.walls) {
    if (found.contains(Folded(name))) continue;
    return AskForWalls(absl::StrCat("nothing called ", QuotedExcerpt(name), " marks walls"), marks);
  }
  options.note(absl::StrCat("Taken as walls: ", ListMarks(walls.chosen_), "."));
  return walls;
}

bool Walls::AnyOf(const std::set<Mark>& marks) const {
  return std::ranges::any_of(marks, [&](const Mark& mark) { return chosen_.contains(mark); });
}

}  // namespace wend
