#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "cli/text.h"

namespace wend::cli {
namespace {

std::string StateText(const v1::World& world) {
  std::string text = world.settled() ? "settled" : "indexing";
  if (world.read_only()) text += ", read-only";
  if (world.repeatable()) text += ", repeatable";
  if (world.lease_seconds() > 0) absl::StrAppend(&text, ", ", world.lease_seconds(), " s lease");
  return text;
}

void PrintTable(const std::vector<std::vector<std::string>>& rows) {
  std::vector<int> widths(rows.front().size() - 1);
  for (const auto& row : rows) {
    for (size_t i = 0; i < widths.size(); ++i) widths[i] = std::max<int>(widths[i], row[i].size());
  }
  for (const auto& row : rows) {
    for (size_t i = 0; i < widths.size(); ++i) absl::PrintF("%-*s  ", widths[i], row[i]);
    absl::PrintF("%s\n", row.back());
  }
}

}  // namespace

absl::Status ListWorlds(const Client& client, const WorldsArgs& args) {
  const absl::StatusOr<std::vector<v1::World>> worlds = client.ListWorlds(args.prefix);
  if (!worlds.ok()) return worlds.status();
  if (args.json) {
    for (const v1::World& world : *worlds) PrintJson(world);
  } else if (worlds->empty()) {
    absl::PrintF("No worlds. `wend load FILE` makes one.\n");
  } else {
    std::vector<std::vector<std::string>> rows = {
        {"NAME", "KIND", "SIZE", "WALKABLE", "VERSION", "OBSTACLES", "LINKS", "STATE"}};
    for (const v1::World& world : *worlds) {
      rows.push_back({world.name(), KindText(world), SizeText(world),
                      CountText(world.walkable_area()), absl::StrCat(world.version()),
                      CountText(world.obstacle_count()), CountText(world.link_count()),
                      StateText(world)});
    }
    PrintTable(rows);
  }
  return absl::OkStatus();
}

absl::Status CopyWorld(const Client& client, const std::string& source, const std::string& name) {
  absl::Status status = client.CopyWorld(source, name).status();
  if (status.ok()) absl::PrintF("Copied \"%s\" to \"%s\".\n", source, name);
  return status;
}

absl::Status DeleteWorld(const Client& client, const std::string& name) {
  absl::Status status = client.DeleteWorld(name);
  if (status.ok()) absl::PrintF("Deleted \"%s\".\n", name);
  return status;
}

}  // namespace wend::cli
