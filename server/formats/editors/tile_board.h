#pragma once

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "formats/editors/tiled_map.h"
#include "worlds/grid/grid_map.h"

namespace wend {

// A wall drawn as a line that blocks no tile, only the moves across it. In the layout's plane.
struct Fence {
  Point from;
  Point to;
};

// The area of each tile of a Tiled map, by column and row, whatever the tiles' shape.
struct TileBoard {
  GridMap grid;
  TileAt first;  // The tile that is the grid's cell (0, 0).
  std::vector<Fence> fences;

  // The tile's index in the grid's cells, if it is on the board.
  std::optional<size_t> IndexOf(TileAt tile) const {
    const int64_t x = tile.x - first.x;
    const int64_t y = tile.y - first.y;
    if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) return std::nullopt;
    return y * grid.width + x;
  }
};

// Paints the map's layers from the bottom up. A wall drawn as a shape blocks every square tile that
// it overlaps. Other shapes, and all shapes on staggered tiles, take those whose centres they hold.
absl::Status PaintTiles(const TiledMap& map, const Walls& walls, UnpackBudget& budget,
                        TileBoard& board);

}  // namespace wend
