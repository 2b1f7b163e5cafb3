#include "formats/load.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "formats/grid_text.h"

namespace wend {
namespace {

using LoadedWorld = absl::StatusOr<std::shared_ptr<const World>>;

struct Format {
  std::string_view extension;
  LoadedWorld (*load)(std::span<const File> files, const LoadOptions& options);
};

template <auto kRead>
LoadedWorld LoadGrid(std::span<const File> files, const LoadOptions& options) {
  const absl::StatusOr<GridMap> map = kRead(files.front(), options);
  if (!map.ok()) return map.status();
  LoadedWorld world = MakeGridWorld(*map);
  return world.ok() ? world : InFile(files.front(), world.status());
}

constexpr std::array kFormats = {
    Format{".map", LoadGrid<ReadMovingAiMap>},
    Format{".txt", LoadGrid<ReadTextGrid>},
};

const Format* FormatOf(std::string_view name) {
  const auto* format = std::ranges::find(kFormats, ExtensionOf(name), &Format::extension);
  return format == kFormats.end() ? nullptr : format;
}

}  // namespace

bool IsWorldFile(std::string_view name) { return FormatOf(name) != nullptr; }

LoadedWorld LoadWorld(std::span<const File> files, const LoadOptions& options) {
  if (files.empty()) return absl::InvalidArgumentError("there is no file to load");
  if (const Format* format = FormatOf(files.front().name)) return format->load(files, options);
  std::string cause = "the name must end in one of";
  for (const Format& format : kFormats) absl::StrAppend(&cause, " ", std::string(format.extension));
  return FileError(files.front(), cause);
}

}  // namespace wend
