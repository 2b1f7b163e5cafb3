#include "routing/cost_matrix.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "routing/index/hub_buckets.h"
#include "routing/network/snapping.h"
#include "routing/solver.h"

namespace wend {
namespace {

// An end that has moved may have a few places that are as near, and the cheapest counts.
using Ends = std::vector<Spots>;

Ends SnapEnds(const Router& router, std::span<const Point> points, double snap_distance, Job& job) {
  Ends ends(points.size());
  for (size_t i = 0; i < points.size() && job.Continue(); ++i) {
    ends[i] = SnapEnd(router.space(), points[i], snap_distance).spots;
  }
  return ends;
}

void SolveByHubs(const Index& index, const Ends& starts, const Ends& goals, Job& job,
                 std::span<float> costs) {
  HubBuckets buckets(Direction::kIn, goals.size(), starts.size());
  {
    const auto probe = index.Probe();
    for (uint32_t goal = 0; goal < goals.size() && job.Continue(); ++goal) {
      for (const Spot& spot : goals[goal]) buckets.Add(*probe, spot, goal);
    }
  }
  job.ForEach(starts.size(), [&](size_t begin, size_t end) {
    const auto probe = index.Probe();
    for (size_t start = begin; start < end && job.Continue(); ++start) {
      const std::span<float> row = costs.subspan(start * goals.size(), goals.size());
      for (const Spot& spot : starts[start]) buckets.Lower(*probe, spot, row);
    }
  });
}

void SolveColumn(const Router& router, const Ends& starts, const Spots& goal, Job& job,
                 absl::FunctionRef<float&(size_t start)> cost) {
  Solver solver(router, job);
  solver.ExpectOneGoal(starts.size());
  Route route;
  for (size_t start = 0; start < starts.size() && !goal.empty() && job.Continue(); ++start) {
    for (const Spot& spot : starts[start]) {
      solver.Solve(spot, goal, route);
      cost(start) = std::min(cost(start), static_cast<float>(route.cost));
    }
  }
}

}  // namespace

void FindCostMatrix(const Router& router, std::span<const Point> starts,
                    std::span<const Point> goals, std::optional<double> snap_distance, Job& job,
                    std::span<float> costs) {
  std::ranges::fill(costs, std::numeric_limits<float>::infinity());
  const double reach = router.SnapDistance(snap_distance);
  const Ends from = SnapEnds(router, starts, reach, job);
  const Ends to = SnapEnds(router, goals, reach, job);
  const Basis basis = router.shelf().Acquire();
  if (basis.exact && basis.index->has_labels())
    return SolveByHubs(*basis.index, from, to, job, costs);
  job.ForEach(to.size(), [&](size_t begin, size_t end) {
    for (size_t goal = begin; goal < end; ++goal) {
      SolveColumn(router, from, to[goal], job,
                  [&](size_t start) -> float& { return costs[start * to.size() + goal]; });
    }
  });
}

}  // namespace wend
