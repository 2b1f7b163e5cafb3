#include "worlds/grid/grid_optics.h"

#include "worlds/grid/footing.h"
#include "worlds/grid/slide.h"

namespace wend {

GridOptics::GridOptics(const GridWorld& world)
    : world_(world),
      tiling_(world.tiling()),
      only_walls_opaque_(!world.areas().AnyOpaque(~AreaSet().set(kWall))),
      tiles_(tiling_.count()) {}

inline uint64_t GridOptics::Word(int column, int y) const {
  const Cell first = {column * kTileSide, y};
  if (!tiling_.Holds(first)) return 0;
  const int tile = tiling_.TileAt(first);
  return tiles_[tile].Get([this, tile] { return ClearCells(tile); })[InTile(y)];
}

bool GridOptics::Clear(Point from, Point to, double /*eye_height*/) const {
  const Point start = world_.frame().ToCells(from);
  const Point end = world_.frame().ToCells(to);
  const auto words = [this](int column, int y) { return Word(column, y); };
  return FreeCellTouched(words, start, kTouch / 2) && FreeCellTouched(words, end, kTouch / 2) &&
         Slide(words, start, end, 0, kTouch).Stop() == kInfinity;
}

TileBits GridOptics::ClearCells(int tile) const {
  const Cell first = tiling_.FirstCell(tile);
  TileBits clear = world_.UnwalledCells(tile);
  for (int y = 0; y < kTileSide && !only_walls_opaque_; ++y) {
    for (int x = 0; x < kTileSide; ++x) {
      if (world_.areas()[world_.AreaAt(first + Cell{x, y})].opaque) clear[y] &= ~BitsOf({x, x});
    }
  }
  TileBits screened{};
  const Box bounds = world_.BoxOf({first, first + Cell{kTileSide - 1, kTileSide - 1}});
  world_.obstacles_by_bounds().ForEachOverlap(bounds, [&](const auto& obstacle) {
    if (!obstacle->see_through) world_.Stamp(obstacle->zone, tile, screened);
  });
  for (int y = 0; y < kTileSide; ++y) clear[y] &= ~screened[y];
  return clear;
}

}  // namespace wend
