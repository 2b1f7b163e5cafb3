#pragma once

#include <cstdint>
#include <vector>

#include "geometry/point.h"
#include "worlds/areas.h"

namespace wend {

// How to turn files into a world. Each reader takes what concerns its kind of world.
struct LoadOptions {
  // Defined before the file's own, so that one of the same name sets that area's cost.
  std::vector<Area> areas;

  // Grids.
  double cell_size = 1;  // In world units.
  Point origin;          // Where cell (0, 0) has its least corner.
  int64_t max_cells = int64_t{16384} * 16384;
};

}  // namespace wend
