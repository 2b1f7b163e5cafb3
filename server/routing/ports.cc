#include "routing/ports.h"

#include <optional>
#include <utility>

#include "routing/route.h"
#include "routing/snapping.h"

namespace wend {

Ports::Ports(const World& world, const Body& body, const Space& space)
    : links_(world.links()), unit_estimate_(space.Estimate({}, {1})) {
  if (world.links().empty()) return;
  const AreaCosts costs = CostsOf(body, world.areas());
  const auto stand = [&](Point point) -> std::optional<Spot> {
    const std::optional<AreaId> area = world.AreaUnder(point);
    if (area && costs[*area] == kInfinity) return std::nullopt;  // Buried.
    const SnappedEnd end = SnapEnd(space, point, world.DefaultSnapDistance(body));
    return end.spots.empty() ? std::nullopt : std::optional(end.spots.front());
  };
  world.links().ForEach([&](const World::Links::Pointer& placed) {
    if (costs[placed->area] == kInfinity) return;
    const Link& link = placed->link;
    ends_.insert(ends_.end(), {link.start, link.end});
    const std::optional<Spot> start = stand(link.start);
    const std::optional<Spot> end = stand(link.end);
    if (!start || !end) return;
    const NodeId node = PortNode(*placed);
    const double cost = link.cost.value_or(Distance3d(link.start, link.end));
    ports_.push_back({{*start, node}, placed.get(), cost});
    ports_.push_back({{*end, node + 1}, placed.get(), cost});
  });
  std::ranges::sort(ports_, {},
                    [](const Port& port) { return std::pair(port.spot.point.x, port.node); });
  for (size_t place = 0; place < ports_.size(); ++place) places_[ports_[place].node] = place;
  std::ranges::sort(ends_, {}, &Point::x);
  for (const Port& port : ports_) {
    const double estimate = space.Estimate(port.spot.point, Find(port.twin())->spot.point);
    if (port.Leads(Direction::kOut) && port.cost * (1 + kCostRounding) < estimate)
      cheap_.push_back(&port);
  }
}

// Only on a grid does a spot far from an edit stay the same spot.
std::shared_ptr<const Ports> Ports::Renew(const std::shared_ptr<const Ports>& old,
                                          const World& old_world, const World& world,
                                          const Body& body, const Space& space) {
  std::vector<Box> changed;
  const auto holds_an_end = [&](const Box& box) {
    const Box near = box.Grown(world.DefaultSnapDistance(body));
    return std::any_of(std::ranges::lower_bound(old->ends_, near.min.x, {}, &Point::x),
                       std::ranges::upper_bound(old->ends_, near.max.x, {}, &Point::x),
                       [&](Point end) { return near.Contains(end); });
  };
  const bool same = world.links().SameAs(old->links_) &&
                    (world.links().empty() || (world.kind() == WorldKind::kGrid &&
                                               space.Estimate({}, {1}) == old->unit_estimate_ &&
                                               world.OpenedSince(old_world, body, changed) &&
                                               old_world.OpenedSince(world, body, changed) &&
                                               std::ranges::none_of(changed, holds_an_end)));
  return same ? old : std::make_shared<const Ports>(world, body, space);
}

}  // namespace wend
