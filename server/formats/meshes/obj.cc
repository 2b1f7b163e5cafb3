#include "formats/meshes/obj.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace wend {
namespace {

// Takes what tinyobjloader reads. That reads a bad number as zero and checks no index, so each line
// is checked here.
class ObjCollector {
 public:
  ObjCollector(const File& file, std::string_view text, const LoadOptions& options)
      : file_(file), text_(text), options_(options), stream_(std::string(text)) {}

  absl::StatusOr<Level> Run() && {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, float x, float y, float z, float /*w*/) {
      static_cast<ObjCollector*>(self)->AddVertex({x, y, z});
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* indexes, int count) {
      static_cast<ObjCollector*>(self)->AddFace({indexes, static_cast<size_t>(count)});
    };
    tinyobj::LoadObjWithCallback(stream_, callbacks, this);
    if (!status_.ok()) return status_;
    return std::move(level_);
  }

 private:
  // The text up to the end of the line that has just been read.
  std::string_view ReadSoFar() const {
    const std::string_view read =
        text_.substr(0, stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    return read.substr(0, read.find_last_not_of("\r\n") + 1);
  }
  std::string_view Line() const { return ReadSoFar().substr(ReadSoFar().find_last_of("\r\n") + 1); }

  void Stop(absl::Status status) {
    status_ = std::move(status);
    stream_.setstate(std::ios::failbit);
  }

  void Refuse(const std::string& cause) {
    LineReader lines(ReadSoFar());
    while (!lines.done()) lines.Next();
    Stop(FileError(file_, lines.number(), absl::StrCat(cause, ": ", QuotedExcerpt(Line()))));
  }

  void AddVertex(Point vertex) {
    int numbers = 0;
    const std::string_view line = Line();
    for (const absl::string_view word :
         absl::StrSplit(absl::string_view(line.data(), line.size()), absl::ByAnyChar(" \t#"),
                        absl::SkipEmpty())) {
      float number = 0;
      if (word == "v") continue;
      if (!absl::SimpleAtof(word, &number) || !std::isfinite(number) || ++numbers == 3) break;
    }
    if (numbers < 3) return Refuse("a vertex needs three finite numbers");
    level_.vertices.push_back(vertex);
  }

  // Indexes count from 1, or back from the latest vertex. A comment's mark is read as 0.
  void AddFace(std::span<const tinyobj::index_t> indexes) {
    const auto count = static_cast<int64_t>(level_.vertices.size());
    const std::string_view line = Line().substr(0, Line().find('#'));
    if (line.ends_with('\\'))
      return Refuse("a line may not go on after a backslash: export it unwrapped");
    const auto digit = [](char c, int /*any*/) { return absl::ascii_isdigit(c); };
    if (std::search_n(line.begin(), line.end(), 10, 0, digit) != line.end()) {
      return Refuse("a face has an index of ten digits");  // It would wrap round.
    }
    uint32_t size = 0;
    for (const tinyobj::index_t& index : indexes) {
      const int64_t number = index.vertex_index;
      if (number == 0 && Line().contains('#')) break;
      if (number == 0 || std::abs(number) > count) {
        return Refuse(absl::StrCat("a face's indexes must name the ", count, " vertices so far"));
      }
      level_.corners.push_back(number > 0 ? number - 1 : count + number);
      ++size;
    }
    if (size < 3) return Refuse("a face needs three corners");
    level_.sizes.push_back(size);
    if (const absl::Status status = CheckLevelSize(level_.sizes.size(), options_); !status.ok()) {
      Stop(InFile(file_, status));
    }
  }

  const File& file_;
  std::string_view text_;
  const LoadOptions& options_;
  std::istringstream stream_;
  Level level_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Level> ReadObj(std::span<const File> files, const LoadOptions& options) {
  const absl::StatusOr<std::string_view> text = TextOf(files.front());
  if (!text.ok()) return text.status();
  return ObjCollector(files.front(), *text, options).Run();
}

}  // namespace wend
