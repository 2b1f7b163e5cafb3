#include "worlds/mesh/relief.h"

#include <cmath>
#include <utility>

#include "worlds/mesh/polygon.h"

namespace wend::mesh {
namespace {

double TwiceAreaOf(const Triangle& t) { return Cross(t[1] - t[0], t[2] - t[0]); }

std::vector<Triangle> TrianglesOf(const MeshFace& face) {
  std::vector<Triangle> triangles = face.detail;
  if (triangles.empty()) Triangulate(face.corners, triangles);
  std::erase_if(triangles, [](const Triangle& t) { return TwiceAreaOf(t) == 0; });
  for (Triangle& t : triangles) {
    if (TwiceAreaOf(t) < 0) std::swap(t[1], t[2]);
  }
  return triangles;
}

}  // namespace

Relief::Relief(const MeshFace& face, double tolerance) {
  std::vector<Triangle> triangles = TrianglesOf(face);
  if (triangles.empty()) {
    lowest_ = highest_ = face.corners.empty() ? 0 : face.corners.front().z;
    return;
  }
  const Triangle largest = *std::ranges::max_element(triangles, {}, TwiceAreaOf);
  const Point u = largest[1] - largest[0];
  const Point v = largest[2] - largest[0];
  anchor_ = largest[0];
  slope_ = Point{u.z * v.y - v.z * u.y, v.z * u.x - u.z * v.x} * (1 / Cross(u, v));
  bool plane = true;
  for (const Triangle& triangle : triangles) {
    for (const Point corner : triangle) {
      lowest_ = std::min(lowest_, corner.z);
      highest_ = std::max(highest_, corner.z);
      plane = plane && std::abs(PlaneAt(corner) - corner.z) <= tolerance;
    }
  }
  if (!plane) triangles_ = std::move(triangles);
}

// Interpolates in the triangle that holds `p`, or else the one that comes closest to it.
double Relief::UnevenAt(Point p) const {
  double least_outside = kInfinity;
  double height = lowest_;
  for (const auto& [a, b, c] : triangles_) {
    const std::array weights = {Cross(c - b, p - b), Cross(a - c, p - c), Cross(b - a, p - a)};
    const auto [u, v, w] =
        std::array{std::max(weights[0], 0.), std::max(weights[1], 0.), std::max(weights[2], 0.)};
    const double outside = (u + v + w) / (weights[0] + weights[1] + weights[2]);
    if (outside >= least_outside) continue;
    least_outside = outside;
    height = (u * a.z + v * b.z + w * c.z) / (u + v + w);
    if (outside <= 1) break;
  }
  return std::clamp(height, lowest_, highest_);
}

}  // namespace wend::mesh
