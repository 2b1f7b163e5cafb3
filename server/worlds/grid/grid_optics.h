#pragma once

#include <vector>

#include "runtime/lazy.h"
#include "worlds/grid/cells.h"
#include "worlds/grid/grid_world.h"
#include "worlds/optics.h"

namespace wend {

// Sight on a grid: a line of no width, which may graze an opaque cell but not pass between two that
// touch. Outside the map is opaque.
class GridOptics final : public Optics {
 public:
  // `world` must outlive this.
  explicit GridOptics(const GridWorld& world);

  bool Clear(Point from, Point to, double eye_height) const override;

 private:
  // The see-through cells of row `y` in tile column `column`.
  uint64_t Word(int column, int y) const;
  TileBits ClearCells(int tile) const;

  const GridWorld& world_;
  Tiling tiling_;
  bool only_walls_opaque_;
  std::vector<Lazy<TileBits>> tiles_;
};

}  // namespace wend
