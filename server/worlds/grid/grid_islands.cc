#include "worlds/grid/grid_islands.h"

#include <bit>

#include "search/disjoint_sets.h"

namespace wend {

GridIslands::GridIslands(const Footing& footing, const GridIslands* previous)
    : footing_(footing),
      parts_(footing.tiling().count(), previous != nullptr ? &previous->parts_ : nullptr,
             footing.stale_tiles()) {}

uint32_t GridIslands::IslandOf(Cell cell) const {
  const Joined& joined = joined_.Get([this] { return Join(); });
  const int tile = footing_.tiling().TileAt(cell);
  const uint32_t part = PartsOf(tile).PartAt(InTile(cell.x), InTile(cell.y));
  return joined.island_of_part[joined.parts_before[tile] + part];
}

int GridIslands::TileParts::RunAt(int x, int y) const {
  return runs_before[y] + std::popcount(run_starts[y] << (kTileSide - 1 - x)) - 1;
}

const GridIslands::TileParts& GridIslands::PartsOf(int tile) const {
  return parts_.Get(tile, [this](int made) { return FindParts(footing_.Tile(made)); });
}

GridIslands::TileParts GridIslands::FindParts(const TileBits& free) {
  TileParts parts;
  int runs = 0;
  for (int y = 0; y < kTileSide; ++y) {
    parts.run_starts[y] = free[y] & ~(free[y] << 1);
    parts.runs_before[y] = static_cast<uint16_t>(runs);
    runs += std::popcount(parts.run_starts[y]);
    parts.first_column |= (free[y] & 1) << y;
    parts.last_column |= (free[y] >> (kTileSide - 1)) << y;
  }
  DisjointSets sets(runs);
  for (int y = 1; y < kTileSide; ++y) {
    ForEachRun(free[y - 1] & free[y], [&](Run both) {
      sets.Join(parts.RunAt(both.first, y - 1), parts.RunAt(both.first, y));
    });
  }
  const Partition partition = std::move(sets).Finish();
  parts.part_of_run.assign(partition.set_of.begin(), partition.set_of.end());
  parts.count = partition.count;
  return parts;
}

GridIslands::Joined GridIslands::Join() const {
  const Tiling& tiling = footing_.tiling();
  std::vector<uint32_t> before(tiling.count() + 1);
  for (int tile = 0; tile < tiling.count(); ++tile) {
    before[tile + 1] = before[tile] + PartsOf(tile).count;
  }
  DisjointSets sets(before.back());
  const auto part_at = [&](int tile, int x, int y) {
    return before[tile] + PartsOf(tile).PartAt(x, y);
  };
  constexpr int kLast = kTileSide - 1;
  for (int tile = 0; tile < tiling.count(); ++tile) {
    if (const int left = tile - 1; tile % tiling.columns() > 0) {
      ForEachRun(PartsOf(left).last_column & PartsOf(tile).first_column, [&](Run both) {
        sets.Join(part_at(left, kLast, both.first), part_at(tile, 0, both.first));
      });
    }
    if (const int above = tile - tiling.columns(); above >= 0) {
      ForEachRun(footing_.Tile(above)[kLast] & footing_.Tile(tile)[0], [&](Run both) {
        sets.Join(part_at(above, both.first, kLast), part_at(tile, both.first, 0));
      });
    }
  }
  return {std::move(before), std::move(sets).Finish().set_of};
}

}  // namespace wend
