#pragma once

#include "agents/leeway.h"
#include "geometry/point.h"
#include "routing/router.h"

namespace wend {

struct Slid {
  Spot end;
  bool met_wall = false;
  double cost = 0;
};

// Moves a body from `from` in one straight line, as near to `wanted` as `leeway` and the walls
// allow. Walls are found by walking into them: each becomes a limit, and the move is chosen again.
Slid SlideAlongWalls(const Router& router, const Spot& from, Point wanted, Leeway& leeway);

}  // namespace wend
