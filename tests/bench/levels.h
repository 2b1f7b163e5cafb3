#pragma once

#include <vector>

#include "geometry/box.h"
#include "worlds/mesh/mesh_map.h"

namespace wend::bench {

// A generated square level, with z up. The same on every run.
struct HillTown {
  explicit HillTown(double length);

  double side;
  std::vector<Triangle> triangles;  // Rolling ground, and the walls of houses at all angles.
  std::vector<Box> marshes;         // Ground that some benchmarks make dear.
};

}  // namespace wend::bench
