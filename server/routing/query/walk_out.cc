#include "routing/query/walk_out.h"

#include <algorithm>

#include "routing/network/snapping.h"
#include "routing/solver.h"

namespace wend {
namespace {

// Places just outside the avoided areas, in both networks.
class Exits {
 public:
  Exits(const Router& router, const Spot& start)
      : strict_(router.space()), lenient_(router.Lenient()), start_(start) {}

  std::span<const Spot> edges() const { return edges_; }
  const Spot& OutsideOf(size_t exit) const { return outsides_[exit]; }

  // Adds the nearest spot of each piece within `reach` of `point`.
  void AddRound(Point point, double reach) {
    strict_.Survey(point, reach, [&](const Spot& spot, double distance) {
      const std::optional<Spot> edge =
          distance <= reach ? lenient_.space().Adopt(spot) : std::nullopt;
      if (edge && lenient_.Connected(start_, *edge)) {
        edges_.push_back(*edge);
        outsides_.push_back(spot);
      }
      return reach;
    });
  }

 private:
  const Space& strict_;
  const Router& lenient_;
  const Spot& start_;
  std::vector<Spot> edges_;
  std::vector<Spot> outsides_;
};

}  // namespace

bool IsInAvoidedArea(const Router& router, Point point) {
  const auto& own_costs = router.body().own_costs;
  if (own_costs.empty()) return false;
  const std::optional<AreaId> area = router.world().AreaUnder(point);
  return area && std::ranges::contains(own_costs, std::pair(*area, kInfinity));
}

WalksOut FindWalksOut(const Router& router, Point point, double snap_distance, Job& job) {
  if (!IsInAvoidedArea(router, point)) return {};
  const Router& lenient = router.Lenient();
  const SnappedEnd snapped = SnapEnd(lenient.space(), point, snap_distance);
  if (snapped.spots.empty()) return {};
  const Spot& start = snapped.spots.front();
  const auto joined = [&](const Spot& spot) {
    const std::optional<Spot> edge = lenient.space().Adopt(spot);
    return edge && lenient.Connected(start, *edge);
  };
  const NearestSpots nearest = FindNearest(router.space(), start.point, kInfinity, joined);
  if (nearest.spots.empty()) return {};

  // Walls may hide the nearest place. Any better exit is no farther than the walk to that one, and
  // is nearest to the start or to a turn on the way.
  const double tolerance = lenient.space().tolerance();
  Exits exits(router, start);
  exits.AddRound(start.point, nearest.distance + tolerance);
  Solver solver(lenient, job);
  Route route;
  for (int round = 0; round < 2; ++round) {
    solver.Solve(start, exits.edges(), route);
    if (!route.exists()) return {};
    Path way;
    lenient.network().Draw(start, route.nodes, exits.edges()[route.goal], {router.body().kind},
                           way);
    double left = tolerance;
    for (size_t i = way.line.points.size() - 1; i > 0; --i) {
      left += Distance(way.line.points[i - 1], way.line.points[i]);
      if (i == 1 || i + 1 == way.line.points.size()) exits.AddRound(way.line.points[i - 1], left);
    }
  }
  solver.Solve(start, exits.edges(), route);
  if (!route.exists()) return {};

  WalksOut walks = {{{start, route, exits.edges()[route.goal], exits.OutsideOf(route.goal)}},
                    snapped.moved};
  for (const Spot& outside : nearest.spots) {
    const std::optional<Spot> edge = lenient.space().Adopt(outside);
    if (!edge || outside.point == walks.ways.front().outside.point) continue;
    Route other;
    solver.Solve(start, {&*edge, 1}, other);
    if (other.cost <= route.cost * (1 + 1e-4)) walks.ways.push_back({start, other, *edge, outside});
  }
  return walks;
}

}  // namespace wend
