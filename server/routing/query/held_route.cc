#include "routing/query/held_route.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "routing/network/snapping.h"
#include "routing/query/walk_out.h"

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
        Distance3d(port->spot.point, from) <= near &&
        Distance3d(network.PointOf(port->twin()), to) <= near) {
      return port;
    }
  }
  return nullptr;
}

// Whether a route that ends at `end` still leads where the query wants.
bool EndsAtGoal(const Router& router, const PathQuery& query, double snap_distance, Point end) {
  const double near = 10 * router.space().tolerance();
  return query.goals.empty() || std::ranges::any_of(query.goals, [&](Point goal) {
           if (query.goal_range > 0 && Distance(end, goal) <= query.goal_range + near) return true;
           return std::ranges::any_of(
               SnapEnd(router.space(), goal, snap_distance).spots,
               [&](const Spot& spot) { return Distance3d(end, spot.point) <= near; });
         });
}

// A walk is aimed from above, so it may end over or under `point`.
bool IsOnFloorOf(const Router& router, const Spot& end, Point point) {
  const double near = 10 * router.space().tolerance();
  if (std::abs(end.point.z - point.z) <= near) return true;
  const std::optional<Spot> meant = router.space().Stand(point);
  return meant && std::abs(end.point.z - meant->point.z) <= near;
}

// What the route costs from `at`, which stands for its first point in `walker`'s space. That may be
// the lenient router, which serves until the body is out of the areas that it avoids.
double CostFrom(Spot at, const Router* walker, const Router& router, const HeldRoute& route,
                Job& job) {
  absl::flat_hash_map<size_t, const std::string*> links;
  for (const LinkTaken& link : route.links) links[link.point_index] = &link.id;
  double cost = 0;
  for (size_t i = 0; i + 1 < route.points.size(); ++i) {
    if (!job.Continue()) return kInfinity;
    const Point next = route.points[i + 1];
    if (const auto taken = links.find(i); taken != links.end()) {
      const Port* port = PortFor(*walker, *taken->second, at.point, next);
      if (port == nullptr) return kInfinity;
      cost += port->cost;
      at = walker->network().ports().Find(port->twin())->spot;
    } else {
      const Stride stride = walker->space().Walk(at, next);
      if (!stride.arrived || !IsOnFloorOf(*walker, stride.end, next)) return kInfinity;
      cost += stride.cost;
      at = stride.end;
    }
    if (const std::optional<Spot> outside =
            walker != &router ? router.space().Adopt(at) : std::nullopt) {
      walker = &router;
      at = *outside;
    }
  }
  return walker == &router ? cost : kInfinity;
}

}  // namespace

bool IsStillClear(const Router& router, const PathQuery& query, double snap_distance, Job& job,
                  Path& path) {
  const HeldRoute& route = *query.held_route;
  if (router.world().AreaUnder(route.points.front()) == kWall ||
      !EndsAtGoal(router, query, snap_distance, route.points.back())) {
    return false;
  }
  const Router& walker = IsInAvoidedArea(router, route.points.front()) ? router.Lenient() : router;
  const SnappedEnd start = SnapEnd(walker.space(), route.points.front(), snap_distance);
  double cost = kInfinity;
  for (const Spot& spot : start.spots)
    cost = std::min(cost, CostFrom(spot, &walker, router, route, job));
  if (cost == kInfinity || cost > query.cost_limit * (1 + kCostRounding)) return false;
  path.outcome = Outcome::kStillClear;
  path.cost = cost;
  path.start_moved = start.moved;
  return true;
}

}  // namespace wend
