#include "routing/ports.h"

#include <optional>
#include <utility>

#include "routing/snapping.h"

namespace wend {

Ports::Ports(const World& world, const Body& body, const Space& space) {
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
}

}  // namespace wend
