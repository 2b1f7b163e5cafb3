#pragma once

#include <cstdint>
#include <vector>

#include "worlds/mesh/floorplan.h"
#include "worlds/space.h"

namespace wend::mesh {

// The part of a straight line that lies in one region, as shares of the line's length.
struct Leg {
  uint32_t region;
  double enters;
  double leaves;
};

// Follows the line from `from` to `towards` as far as the walls allow, and returns where it ends;
// the stride has no cost. `legs` gets the regions on the way, two at once where the line
// runs along their border. Floats cannot name a point on a wall, so a line that cuts into
// walls by no more than the tolerance goes on.
Stride Follow(const Floorplan& plan, const Spot& from, Point towards, std::vector<Leg>& legs);

}  // namespace wend::mesh
