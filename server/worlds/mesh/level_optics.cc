#include "worlds/mesh/level_optics.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

namespace wend::mesh {
namespace {

// Six times the signed volume between three directions. Swapping the last two negates it exactly.
double TripleProduct(Point a, Point b, Point c) {
  return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * Cross(b, c);
}

// The segment's ends are on opposite sides of the triangle's plane, and its line goes the same way
// round all three edges. Two triangles judge the edge that they share by the same sum, so no line
// slips between them.
bool Skewers(Point from, Point to, const Triangle& triangle) {
  const Point step = to - from;
  const Point a = triangle[0] - from;
  const Point b = triangle[1] - from;
  const Point c = triangle[2] - from;
  const auto [least, most] = std::minmax(
      {TripleProduct(step, a, b), TripleProduct(step, b, c), TripleProduct(step, c, a)});
  return (least >= 0 || most <= 0) &&
         TripleProduct(a, b, c) * TripleProduct(a - step, b - step, c - step) < 0;
}

}  // namespace

SharedTree<uint32_t> TreeOfTriangles(std::span<const Triangle> triangles) {
  std::vector<SharedTree<uint32_t>::Entry> entries(triangles.size());
  for (uint32_t i = 0; i < triangles.size(); ++i) {
    entries[i].value = i;
    for (const Point corner : triangles[i]) entries[i].box.Include(corner);
  }
  return SharedTree<uint32_t>(std::move(entries));
}

bool LevelOptics::Clear(Point from, Point to, double eye_height) const {
  const Point up = {0, 0, eye_height};
  return !HitsLevel(from + up, to + up) && !IsScreened(world_, from + up, to + up) &&
         (bare_ == nullptr || !CrossesOpaqueGround(from, to));
}

bool LevelOptics::HitsLevel(Point from, Point to) const {
  const double low = std::min(from.z, to.z);
  const double high = std::max(from.z, to.z);
  return tree_.Any(
      [&](const Box& box) { return box.min.z <= high && box.max.z >= low && box.Meets(from, to); },
      [&](uint32_t triangle) { return Skewers(from, to, triangles_[triangle]); });
}

// The line may leave the mesh and come back to it, so the ground is sampled and not walked.
bool LevelOptics::CrossesOpaqueGround(Point from, Point to) const {
  constexpr double kPitch = .1;
  constexpr double kMostSamples = 10'000;
  const int samples =
      static_cast<int>(std::clamp(std::ceil(Distance(from, to) / kPitch), 1., kMostSamples));
  for (int i = 0; i <= samples; ++i) {
    const std::optional<AreaId> area = bare_->AreaUnder(Lerp(from, to, 1. * i / samples));
    if (area && bare_->areas()[*area].opaque) return true;
  }
  return false;
}

}  // namespace wend::mesh
