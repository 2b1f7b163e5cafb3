#include "agents/sliding.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace wend {
namespace {

constexpr int kMostWalls = 2;       // Two make a corner, in which there is no sliding on.
constexpr double kFirstProbe = 32;  // In tolerances.
constexpr double kFloorReach = 1;

// The way from the nearest ground on the same floor to `probe`, if there is any within `reach`.
Point OffGround(const Space& space, Point probe, double reach) {
  thread_local std::vector<Zone> pieces;
  pieces.clear();
  space.Pieces(Box{probe, probe}.Grown(reach), pieces);
  Point least = {kInfinity, 0};
  for (const Zone& piece : pieces) {
    const auto [low, high] = std::ranges::minmax(piece.core, {}, &Point::z);
    if (probe.z < low.z - kFloorReach || probe.z > high.z + kFloorReach) continue;
    const Point off = probe - piece.Nearest(probe);
    if (Dot(off, off) < Dot(least, least)) least = off;
  }
  return least.x == kInfinity ? Point{} : least;
}

// The direction into the wall that stopped a walk at `hit`, on its way to `target`. The probe goes
// no deeper than it must, since deep in a wall another face may be nearer.
std::optional<Point> IntoWall(const Space& space, Point hit, Point target) {
  const double left = Distance(hit, target);
  for (double depth = kFirstProbe * space.tolerance(); left > 0; depth *= 16) {
    depth = std::min(depth, left);
    const Point probe = Lerp(hit, {target.x, target.y, hit.z}, depth / left);
    const Point off = OffGround(space, probe, depth + 2 * space.tolerance());
    if (Length(off) > (depth == left ? 0 : 4 * space.tolerance())) return off * (1 / Length(off));
    if (depth == left) break;
  }
  return std::nullopt;
}

// A body that clips the very tip of a corner finds no wall to slide along. No wall is that thin to
// a body of any width, so if there is ground just beyond, it goes there.
Spot PastTip(const Router& router, const Spot& hit, Point target) {
  const double hop = kFirstProbe * router.space().tolerance();
  const double left = Distance(hit.point, target);
  if (router.body().radius < hop || left == 0) return hit;
  target.z = hit.point.z;
  return router.space().Stand(Lerp(hit.point, target, std::min(hop / left, 1.0))).value_or(hit);
}

}  // namespace

Slid SlideAlongWalls(const Router& router, const Spot& from, Point wanted, Leeway& leeway) {
  const Space& space = router.space();
  for (int walls = 0;; ++walls) {
    const Point move = leeway.Nearest(wanted);
    if (move == Point{}) return {from, walls > 0};
    const Stride stride = space.Walk(from, from.point + move);
    if (stride.arrived) return {stride.end, walls > 0, stride.cost};
    const auto normal =
        walls < kMostWalls ? IntoWall(space, stride.end.point, from.point + move) : std::nullopt;
    if (!normal) return {PastTip(router, stride.end, from.point + move), true, stride.cost};
    leeway.Limit(*normal, std::max(Dot(stride.end.point - from.point, *normal), 0.0));
  }
}

}  // namespace wend
