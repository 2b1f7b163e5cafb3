#include "tactics/probes.h"

#include "routing/network/snapping.h"
#include "tactics/random_point.h"

namespace wend {
namespace {

// Has ask(spot) answer for where the body starts.
template <typename Ask>
Probe FromStart(const Router& router, Point start, std::optional<double> snap_distance,
                const Ask& ask) {
  const SnappedEnd end = SnapEnd(router.space(), start, router.SnapDistance(snap_distance));
  if (end.spots.empty()) return {};
  Probe probe = ask(end.spots.front());
  probe.moved = end.moved;
  return probe;
}

}  // namespace

Probe FindStanding(const Router& router, Point point, std::optional<double> snap_distance) {
  return FromStart(router, point, snap_distance,
                   [](const Spot& spot) { return Probe{Outcome::kFound, spot.point}; });
}

Probe FindGround(const Router& router, Point point) {
  const std::optional<Point> ground = router.space().Ground(point);
  return ground ? Probe{Outcome::kFound, *ground} : Probe();
}

Probe WalkStraight(const Router& router, Point start, Point goal,
                   std::optional<double> snap_distance) {
  const Space& space = router.space();
  return FromStart(router, start, snap_distance, [&](const Spot& spot) {
    const Stride stride = space.Walk(spot, goal);
    const std::optional<Point> ground = stride.arrived ? space.Ground(goal) : std::nullopt;
    // The goal may be on another floor, over or under where the walk ends.
    const std::optional<Spot> meant = ground ? space.Stand(*ground) : std::nullopt;
    const bool there =
        stride.arrived && (!meant || space.HopCost(stride.end, *meant) < kInfinity ||
                           Distance3d(stride.end.point, *ground) <= space.tolerance());
    return Probe{there ? Outcome::kFound : Outcome::kPartial, stride.end.point, false, stride.cost};
  });
}

Probe FindRandomPoint(const Router& router, Point start, double range, uint64_t seed,
                      std::optional<double> snap_distance) {
  return FromStart(router, start, snap_distance, [&](const Spot& spot) {
    return Probe{Outcome::kFound, RandomPointFrom(router, spot, range, seed)};
  });
}

}  // namespace wend
