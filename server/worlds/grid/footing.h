#pragma once

#include <array>
#include <memory>
#include <vector>

#include "worlds/grid/cells.h"
#include "worlds/grid/grid_frame.h"
#include "worlds/grid/grid_world.h"
#include "worlds/grid/lazy_tiles.h"
#include "worlds/mover.h"

namespace wend {

// How many whole cells across a body takes up.
int BodySpan(const Body& body, const GridFrame& frame);

// The grid as one body finds it: cell (x, y) is free if the block of span by span cells that starts
// there is open. That turns any body into one of half a cell's radius at most, so the rest of the
// grid code knows only that case. Its frame puts a cell's centre at the middle of the block.
class Footing {
 public:
  // `previous`, if not null, is the same body's footing in another version.
  Footing(std::shared_ptr<const GridWorld> world, const Body& body, const Footing* previous);

  const GridWorld& world() const { return *world_; }
  const Tiling& tiling() const { return tiling_; }
  const GridFrame& frame() const { return frame_; }
  const AreaCosts& costs() const { return costs_; }
  int span() const { return span_; }

  // What is left of the radius, in cells: from 0 to a half.
  double margin() const { return margin_; }

  // The tiles whose Window may differ from that of `previous`.
  const std::vector<int>& stale_tiles() const { return stale_tiles_; }

  const TileBits& Tile(int tile) const { return FreeTileAt(tile).rows; }

  // The free cells of row `y` in tile column `column`; none outside the map.
  uint64_t Word(int column, int y) const {
    const Cell first = {column * kTileSide, y};
    return tiling_.Holds(first) ? Tile(tiling_.TileAt(first))[InTile(y)] : 0;
  }

  // As Slide wants them: the same, and the cells that are free in every row of the band of `y`.
  uint64_t operator()(int column, int y) const { return Word(column, y); }
  uint64_t Band(int column, int y) const {
    const Cell first = {column * kTileSide, y};
    return tiling_.Holds(first) ? FreeTileAt(tiling_.TileAt(first)).bands[InTile(y) / kBandRows]
                                : 0;
  }

  bool IsFree(Cell cell) const { return BitAt(Word(TileOf(cell.x), cell.y), InTile(cell.x)); }

  // The cells of the world's own grid that are no wall to this body.
  uint64_t OpenWord(int column, int y) const {
    return avoids_ ? world_->OpenWord(column, y, costs_) : world_->OpenWord(column, y);
  }

 private:
  struct FreeTile {
    explicit FreeTile(const TileBits& free);

    TileBits rows;
    std::array<uint64_t, kTileSide / kBandRows> bands{};
  };

  const FreeTile& FreeTileAt(int tile) const {
    return free_.Get(tile, [this](int made) { return FreeTile(Erode(made)); });
  }
  std::vector<int> StaleSince(const Footing* previous) const;
  TileBits Erode(int tile) const;
  uint64_t ErodeRow(int column, int y) const;

  std::shared_ptr<const GridWorld> world_;
  Tiling tiling_;
  AreaCosts costs_;
  bool avoids_;
  int span_;
  double margin_;
  GridFrame frame_;
  std::vector<int> stale_tiles_;
  LazyTiles<FreeTile> free_;
};

// A tile's free cells with those round it: rows and columns -1 to 65, counted from its first cell.
class Window {
 public:
  using Row = __uint128_t;  // Column 0 is the lowest bit, so column -1 is left out.

  Window(const Footing& footing, int tile);

  Row Free(int y) const { return rows_[y + 1] >> 1; }

  // The free cells of row `y`, from 0 to 64, that have a wall's corner in the diagonal direction
  // `wall`: the cell that way is blocked, and the two beside it are free.
  Row BesideCorner(int y, Cell wall) const;

 private:
  std::array<Row, kTileSide + 3> rows_{};  // From column -1.
};

inline constexpr std::array<Cell, 4> kDiagonals = {{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

}  // namespace wend
