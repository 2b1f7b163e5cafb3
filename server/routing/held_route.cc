#include "routing/held_route.h"

#include <algorithm>

namespace wend {
namespace {

// The port at `from` of the link called `id`, if that link leads from there to `to`.
const Port* PortFor(const Router& router, const std::string& id, Point from, Point to) {
  const auto link = router.world().links().Find(id);
  if (link == nullptr) return nullptr;
  const Network& network = router.network();
  const double near = 10 * router.space().tolerance();
  for (const NodeId node : {PortNode(*link), PortNode(*link) + 1}) {
    const Port* port = network.ports().Find(node);
    if (port != nullptr && port->Leads(Direction::kOut) &&
        Distance(port->spot.point, from) <= near &&
        Distance(network.PointOf(port->twin()), to) <= near) {
      return port;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<double> CostOfHeldRoute(const Router& router, const HeldRoute& route,
                                      double snap_distance) {
  std::optional<Spot> at = router.Snap(route.points.front(), snap_distance);
  double cost = 0;
  for (uint32_t i = 0; at && i + 1 < route.points.size(); ++i) {
    const Point next = route.points[i + 1];
    const auto taken = std::ranges::find(route.links, i, &LinkTaken::point_index);
    if (taken != route.links.end()) {
      const Port* port = PortFor(router, taken->id, at->point, next);
      if (port == nullptr) return std::nullopt;
      cost += port->cost;
      at = router.network().SpotOf(port->twin());
    } else {
      const Stride stride = router.space().Walk(*at, next);
      if (!stride.arrived) return std::nullopt;
      cost += stride.cost;
      at = stride.end;
    }
  }
  return at ? std::optional(cost) : std::nullopt;
}

}  // namespace wend
