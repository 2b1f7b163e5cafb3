#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "geometry/lattice.h"
#include "worlds/mesh/frame.h"
#include "worlds/mesh/mesh_map.h"
#include "worlds/mesh/relief.h"

namespace wend::mesh {

inline constexpr uint32_t kNone = ~uint32_t{0};

struct Knot {
  Lattice at;
  double height;
};

// An exactly convex, anticlockwise part of one of a map's faces.
struct FacePart {
  absl::InlinedVector<Knot, 4> knots;
  uint32_t source;  // Which face.
};

// Parts that meet edge to edge. Edges are numbered part by part; each starts at its knot.
struct Welded {
  std::vector<FacePart> parts;  // In SpatialOrder.
  std::vector<uint32_t> twins;  // For each edge, the same one run backwards, or kNone at a wall.
};

// Closes a map's seams. Corners that nearly meet become one, and a corner that lies on another
// face's edge splits that edge, so that every seam is a pair of equal edges. Repeated faces and
// those with no area from above are dropped; an upright one joins the floors at its top and foot.
Welded Weld(const MeshMap& map, std::span<const Relief> reliefs, const Frame& frame);

}  // namespace wend::mesh
