#pragma once

namespace wend {

// Whom a level is baked for, and how finely. Lengths are in world units. The defaults are those of
// Recast's demo.
struct BakeOptions {
  double agent_radius = 0.6;
  double agent_height = 2;
  double step_height = 0.9;
  double slope_degrees = 45;
  double voxel_size = 0.3;
  double voxel_height = 0.2;
};

}  // namespace wend
