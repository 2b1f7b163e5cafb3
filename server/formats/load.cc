#include "formats/load.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "formats/editors/image.h"
#include "formats/editors/ldtk.h"
#include "formats/editors/matrix.h"
#include "formats/editors/tiled.h"
#include "formats/graph_json.h"
#include "formats/grid_text.h"
#include "formats/meshes/detour.h"
#include "formats/meshes/gltf.h"
#include "formats/meshes/obj.h"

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

template <auto kRead>
LoadedWorld LoadEditorMap(std::span<const File> files, const LoadOptions& options) {
  absl::StatusOr<EditorMap> map = kRead(files, options);
  if (!map.ok()) return map.status();
  LoadedWorld world = map->graph ? MakeGraphWorld(*map->graph) : MakeGridWorld(map->grid);
  if (world.ok() && !map->places.empty()) {
    world = (*world)->Edited(std::vector<Edit>(map->places.begin(), map->places.end()));
  }
  return world.ok() ? world : InFile(files.front(), world.status());
}

template <auto kRead>
LoadedWorld LoadLevel(std::span<const File> files, const LoadOptions& options) {
  const absl::StatusOr<Level> level = kRead(files, options);
  if (!level.ok()) return level.status();
  LoadedWorld world = MakeLevelWorld(*level, options);
  return world.ok() ? world : InFile(files.front(), world.status());
}

LoadedWorld LoadDetourSet(std::span<const File> files, const LoadOptions& options) {
  const absl::StatusOr<MeshMap> map = ReadDetourSet(files.front(), options);
  if (!map.ok()) return map.status();
  LoadedWorld world = MakeMeshWorld(*map);
  return world.ok() ? world : InFile(files.front(), world.status());
}

LoadedWorld LoadJson(std::span<const File> files, const LoadOptions& options) {
  if (std::optional<LoadedWorld> graph = LoadJsonGraph(files.front(), options)) return *graph;
  return LoadEditorMap<ReadTiled>(files, options);
}

constexpr std::array kFormats = {
    Format{".map", LoadGrid<ReadMovingAiMap>},
    Format{".txt", LoadGrid<ReadTextGrid>},
    Format{".csv", LoadGrid<ReadCsvMatrix>},
    Format{".png", LoadGrid<ReadPngMask>},
    Format{".tmx", LoadEditorMap<ReadTiled>},
    Format{".tmj", LoadEditorMap<ReadTiled>},
    Format{".json", LoadJson},
    Format{".ldtk", LoadEditorMap<ReadLdtk>},
    Format{".obj", LoadLevel<ReadObj>},
    Format{".gltf", LoadLevel<ReadGltf>},
    Format{".glb", LoadLevel<ReadGltf>},
    Format{".bin", LoadDetourSet},
    Format{".navmesh", LoadDetourSet},
    Format{".nav", LoadDetourSet},
    Format{".bytes", LoadDetourSet},
};

const Format* FormatOf(std::string_view name) {
  const auto* format = std::ranges::find(kFormats, ExtensionOf(name), &Format::extension);
  return format == kFormats.end() ? nullptr : format;
}

}  // namespace

bool IsWorldFile(std::string_view name) { return FormatOf(name) != nullptr; }

bool IsLikelyAPart(const File& file) {
  const std::string extension = ExtensionOf(file.name);
  return extension == ".png" || (extension == ".json" && IsTiledPart(file)) ||
         ((extension == ".bin" || extension == ".bytes") && !IsDetourFile(file));
}

LoadedWorld LoadWorld(std::span<const File> files, const LoadOptions& options) {
  if (files.empty()) return absl::InvalidArgumentError("there is no file to load");
  if (const Format* format = FormatOf(files.front().name)) return format->load(files, options);
  std::string cause = "the name must end in one of";
  for (const Format& format : kFormats) absl::StrAppend(&cause, " ", std::string(format.extension));
  return FileError(files.front(), cause);
}

}  // namespace wend
