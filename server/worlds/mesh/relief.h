#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.h"
#include "worlds/mesh/mesh_map.h"

namespace wend::mesh {

// The height of the ground within one face of a map.
class Relief {
 public:
  // Ground that keeps within `tolerance` of a plane is taken to be that plane.
  Relief(const MeshFace& face, double tolerance);

  double lowest() const { return lowest_; }
  double highest() const { return highest_; }

  // Empty if the ground is a plane.
  std::span<const Triangle> triangles() const { return triangles_; }

  // `p` is in the face from above, or nearly so.
  double HeightAt(Point p) const {
    return triangles_.empty() ? std::clamp(PlaneAt(p), lowest_, highest_) : UnevenAt(p);
  }

 private:
  double PlaneAt(Point p) const { return anchor_.z + Dot(slope_, p - anchor_); }
  double UnevenAt(Point p) const;

  Point anchor_;
  Point slope_;
  double lowest_ = kInfinity;
  double highest_ = -kInfinity;
  std::vector<Triangle> triangles_;  // Anticlockwise from above.
};

}  // namespace wend::mesh
