#pragma once

#include <vector>

#include "geometry/box.h"
#include "runtime/job.h"
#include "worlds/areas.h"
#include "worlds/world.h"

namespace wend {

// A world from above in square pixels, for people to look at.
struct Picture {
  Point origin;     // The first pixel's least corner.
  double step = 1;  // A pixel's side.
  int columns = 0;
  int rows = 0;
  std::vector<AreaId> pixels;  // Row by row. kWall where there is no ground, or an obstacle.

  Point CentreOf(int column, int row) const { return origin + Point{column + .5, row + .5} * step; }
};

// The part of `world` in `window`, as finely as the size allows. On a grid a pixel is a whole
// number of cells each way. A mesh shows its highest floor within the window's heights, and a graph
// its edges. If `job` is cancelled the picture means nothing.
Picture TakePicture(const World& world, const Box& window, int max_columns, int max_rows, Job& job);

}  // namespace wend
