#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "formats/editors/tile_board.h"
#include "worlds/graph/graph_map.h"

namespace wend {

// From a layout's plane to world units.
struct PlaneToWorld {
  Point origin;
  Point scale;

  Point operator()(Point point) const {
    return origin + Point{point.x * scale.x, point.y * scale.y};
  }
};

// A node at the centre of each tile, called "column,row", and an edge for each move between open
// tiles that no fence touches. A wall's node only stops sight. Empty if a grid serves: the tiles
// are square, and no fence parts two that are open.
absl::StatusOr<std::optional<GraphMap>> GraphOfTiles(const TileBoard& board,
                                                     const TiledLayout& layout,
                                                     const PlaneToWorld& to_world,
                                                     UnpackBudget& budget);

}  // namespace wend
