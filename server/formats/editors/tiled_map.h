#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/editors/editor_map.h"
#include "formats/editors/tiled_layout.h"
#include "formats/editors/walls.h"
#include "formats/file.h"

// What matters for navigation in a Tiled map, with its tilesets and templates filled in.
namespace wend {

// What a layer, a tile or an object says of the ground under it.
struct TiledTraits {
  std::set<Mark> marks;
  std::string area;  // Empty: it leaves the ground as it is.
  std::optional<double> cost;
};

struct TiledTileset {
  std::map<uint32_t, TiledTraits> tiles;  // By their number within the set.
  std::string alignment;                  // Of the objects that show its tiles.
};

// A block of a tile layer. Its place is in tiles.
struct TiledChunk {
  int64_t x = 0;
  int64_t y = 0;
  int64_t width = 0;
  std::vector<uint32_t> tiles;  // Row by row; 0 where there is none.
};

struct TiledObject {
  std::string name;
  std::string type;
  TiledTraits traits;
  std::vector<Point> outline;  // In the layout's plane. One point for a point.
  bool closed = false;
};

struct TiledLayer {
  TiledTraits traits;  // With those of its groups.
  std::vector<TiledChunk> chunks;
  std::vector<TiledObject> objects;
};

struct TiledMap {
  TiledLayout layout;
  bool infinite = false;
  int64_t width = 0;  // In tiles, unless it is infinite.
  int64_t height = 0;
  std::map<uint32_t, std::shared_ptr<const TiledTileset>> tilesets;  // By their first tile.
  std::vector<TiledLayer> layers;                                    // From the bottom up.
};

// Calls visit(x, y, tile) for each tile that the layer has.
template <typename Visit>
void ForEachTile(const TiledLayer& layer, const Visit& visit) {
  for (const TiledChunk& chunk : layer.chunks) {
    auto tile = chunk.tiles.begin();
    for (int64_t y = chunk.y; tile != chunk.tiles.end(); ++y) {
      for (int64_t x = chunk.x; x < chunk.x + chunk.width; ++x, ++tile) {
        if (*tile != 0) visit(x, y, *tile);
      }
    }
  }
}

// The traits of a tile by its number in the map, or null if it has none.
const TiledTraits* TraitsOfTile(const TiledMap& map, uint32_t tile);

// Reads the first file, as XML or as JSON, and those of the rest that it refers to.
absl::StatusOr<TiledMap> ParseTiledMap(std::span<const File> files, const LoadOptions& options,
                                       UnpackBudget& budget);

}  // namespace wend
