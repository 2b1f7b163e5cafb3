#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/lazy.h"
#include "worlds/grid/cells.h"
#include "worlds/grid/footing.h"
#include "worlds/grid/lazy_tiles.h"

namespace wend {

// The connected parts of a footing. No step cuts a corner, so every kind of path joins the same
// cells. Each tile finds its own parts and keeps them through edits elsewhere; a version joins them
// along the tiles' edges when it is first asked. Thread-safe.
class GridIslands {
 public:
  // `footing` must outlive this. `previous` is null, or goes with the footing's own previous.
  GridIslands(const Footing& footing, const GridIslands* previous);

  // `cell` must be free.
  uint32_t IslandOf(Cell cell) const;

 private:
  struct TileParts {
    TileBits run_starts{};
    std::array<uint16_t, kTileSide> runs_before{};  // By row.
    std::vector<uint16_t> part_of_run;
    uint32_t count = 0;
    uint64_t first_column = 0;  // Its free cells, with row 0 in the lowest bit.
    uint64_t last_column = 0;

    int RunAt(int x, int y) const;
    uint32_t PartAt(int x, int y) const { return part_of_run[RunAt(x, y)]; }
  };
  struct Joined {
    std::vector<uint32_t> parts_before;  // By tile.
    std::vector<uint32_t> island_of_part;
  };

  const TileParts& PartsOf(int tile) const;
  static TileParts FindParts(const TileBits& free);
  Joined Join() const;

  const Footing& footing_;
  LazyTiles<TileParts> parts_;
  Lazy<Joined> joined_;
};

}  // namespace wend
