#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "geometry/point.h"
#include "worlds/areas.h"
#include "worlds/edit.h"
#include "worlds/world.h"

namespace wend {

using Triangle = std::array<Point, 3>;

// A polygon of a navigation mesh. It may run either way round, and need not be convex.
struct MeshFace {
  absl::InlinedVector<Point, 4> corners;
  std::vector<Triangle> detail;  // The ground within it. Empty: the corners give the heights.
  AreaId area = kGround;
};

// A navigation mesh as a file or a bake gives it, in world units with z up. Faces join wherever
// their edges lie within a few float steps of each other, whether or not they share corners.
struct MeshMap {
  std::vector<MeshFace> faces;
  // What the faces were baked from, if they were. It stops lines of sight.
  std::shared_ptr<const std::vector<Triangle>> level;
  Areas areas;
  std::vector<Link> links;
  UpAxis up_axis = UpAxis::kY;  // In which the world is spoken to.
  double baked_radius = 0;      // How far the faces already keep from walls.
  double lift = 0;          // How far a bake may have left the faces above the level's own ground.
  double agent_height = 2;  // Sets how far above or below a floor an end may be.
  // Tiles that were baked apart meet less exactly: edges this far apart join too.
  double seam_width = 0;
  double seam_height = 0;
};

// The seam_height of Recast's tiles: Detour's two steps, but never as far as the next floor up.
inline double SeamHeight(double step_height, double agent_height) {
  return std::min(2 * step_height, std::max(step_height, 0.75 * agent_height));
}

// INVALID_ARGUMENT if a coordinate is not finite, or no face has an area as seen from above.
absl::StatusOr<std::shared_ptr<const World>> MakeMeshWorld(const MeshMap& map);

}  // namespace wend
