#pragma once

#include <cstdint>
#include <vector>

#include "worlds/mesh/floorplan.h"
#include "worlds/mesh/walk.h"

namespace wend::mesh {

// A quick start for Trace. It follows the line from `from` to `to` for as long as that leaves each
// region through the middle of a portal, with no vertex within the tolerance of the line and `to`
// well beyond. Then there is only one way on. Returns the first region where that is not so, which
// for most lines is the last. Appends those before it to `legs`, unless that is null.
uint32_t Skim(const Floorplan& plan, const Spot& from, Lattice to, std::vector<Leg>* legs);

}  // namespace wend::mesh
