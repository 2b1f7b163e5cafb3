#include "routing/query/goals.h"

#include <algorithm>

namespace wend {

Goals::Goals(const Router& router, const PathQuery& query, double snap_distance, Job& job)
    : network_(router.network()) {
  const World& world = router.world();
  // Nothing is farther than this from the world, and a larger circle would only be less exact.
  const auto range_from = [&](Point point) {
    const Box bounds = world.bounds();
    return std::min(query.goal_range,
                    Distance(point, bounds.min) + 2 * Distance(bounds.min, bounds.max));
  };
  if (!query.goal_obstacle.empty()) {
    const auto obstacle = world.obstacles().Find(query.goal_obstacle);
    const Box bounds = obstacle->zone.Bounds();
    aims_.push_back({(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2,
                     std::clamp(query.start.z, bounds.min.z, bounds.max.z)});
    for (Zone& zone : world.Surround(*obstacle, router.body())) {
      zone.radius += range_from(aims_.front());
      AddZone(zone, 0);
    }
    return;
  }
  if (query.goals.empty()) aims_.push_back(query.goal);
  aims_.insert(aims_.end(), query.goals.begin(), query.goals.end());
  for (uint32_t index = 0; index < aims_.size() && (index == 0 || job.Continue()); ++index) {
    const Point aim = aims_[index];
    const size_t before = spots_.size();
    if (query.goal_range > 0) {
      Zone circle = {.core = {{aim.x, aim.y}}, .radius = range_from(aim)};
      if (world.kind() != WorldKind::kGrid) {
        const double height = std::max(query.goal_range, router.SnapDistance());
        circle.bottom = aim.z - height;
        circle.top = aim.z + height;
      }
      AddZone(circle, index);
    }
    if (spots_.size() == before) AddPoint(aim, snap_distance, index);
  }
}

void Goals::AddZone(const Zone& zone, uint32_t index) {
  std::vector<Spot> rim;
  network_.space().Rim(zone, rim);
  // A link may land inside, without crossing the edge.
  network_.ports().ForEachIn(zone.Bounds(), [&](const Port& port) {
    const std::optional<Spot> inside = network_.space().Approach(port.spot, zone);
    if (inside && inside->point == port.spot.point) rim.push_back(port.spot);
  });
  spots_.insert(spots_.end(), rim.begin(), rim.end());
  origins_.resize(spots_.size(), {index, false});
  zones_.emplace_back(zone, index);
}

void Goals::AddPoint(Point point, double snap_distance, uint32_t index) {
  const SnappedEnd end = SnapEnd(network_.space(), point, snap_distance);
  spots_.insert(spots_.end(), end.spots.begin(), end.spots.end());
  origins_.resize(spots_.size(), {index, end.moved});
}

std::optional<uint32_t> Goals::Reached(const Spot& start) const {
  for (const auto& [zone, index] : zones_) {
    if (zone.Nearest(start.point) == start.point && network_.space().Approach(start, zone))
      return index;
  }
  return std::nullopt;
}

std::vector<Spot> Goals::StraightWaysIn(const Spot& start, const Route& route) const {
  std::vector<Spot> ends;
  if (zones_.empty() || network_.body().kind != PathKind::kSmooth) return ends;
  std::vector<Hop> hops;
  network_.Attach(spots_[route.goal], Direction::kIn, hops);
  for (const NodeId node : route.nodes) hops.push_back({node, 0});
  const auto approach = [&](const Spot& last) {
    for (const auto& [zone, index] : zones_) {
      const auto inside = index == origins_[route.goal].index
                              ? network_.space().Approach(last, zone)
                              : std::nullopt;
      if (inside) ends.push_back(*inside);
    }
  };
  approach(start);
  for (const Hop& hop : hops) {
    if (const std::optional<Spot> last = network_.SpotOf(hop.node)) approach(*last);
  }
  return ends;
}

}  // namespace wend
