#include "routing/cost_matrix.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "absl/container/flat_hash_map.h"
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

// The goals under the hubs that lead to them.
class HubFile {
 public:
  HubFile(const Index& index, const Ends& goals, Job& job) : index_(index), goals_(goals) {
    const auto probe = index.Probe();
    std::vector<HubEntry> hubs;
    for (uint32_t goal = 0; goal < goals.size() && job.Continue(); ++goal) {
      hubs.clear();
      for (const Spot& spot : goals[goal]) probe->ListHubs(spot, Direction::kIn, hubs);
      for (const HubEntry hub : hubs) {
        if (hub.distance() == kInfinity) continue;
        std::vector<Filed>& filed = by_hub_[hub.hub()];
        if (filed.empty() || filed.back().goal != goal) filed.push_back({goal, hub.distance()});
        filed.back().distance = std::min(filed.back().distance, hub.distance());
      }
    }
  }

  // Lowers each cost of `row` to that from `start`.
  void Lower(const Spot& start, std::span<float> row) const {
    LowerThroughHubs(start, row);
    const Space& space = index_.network().space();
    std::vector<Hop> hops;
    const Box direct = space.Attach(start, Direction::kOut, hops).Grown(2 * space.tolerance());
    for (size_t goal = 0; goal < goals_.size(); ++goal) {
      for (const Spot& spot : goals_[goal]) {
        if (direct.Contains(spot.point))
          row[goal] = std::min(row[goal], static_cast<float>(space.HopCost(start, spot)));
      }
    }
  }

 private:
  struct Filed {
    uint32_t goal;
    float distance;
  };

  void LowerThroughHubs(const Spot& start, std::span<float> row) const {
    std::vector<HubEntry> hubs;
    index_.Probe()->ListHubs(start, Direction::kOut, hubs);
    absl::flat_hash_map<uint32_t, float> nearest(hubs.size());
    for (const HubEntry hub : hubs) {
      float& distance = nearest.try_emplace(hub.hub(), hub.distance()).first->second;
      distance = std::min(distance, hub.distance());
    }
    for (const auto& [hub, distance] : nearest) {
      const auto filed = by_hub_.find(hub);
      if (filed == by_hub_.end() || distance == kInfinity) continue;
      for (const Filed other : filed->second)
        row[other.goal] = std::min(row[other.goal], distance + other.distance);
    }
  }

  const Index& index_;
  const Ends& goals_;
  absl::flat_hash_map<uint32_t, std::vector<Filed>> by_hub_;
};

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
  if (basis.exact && basis.index->has_labels()) {
    const HubFile file(*basis.index, to, job);
    job.ForEach(from.size(), [&](size_t begin, size_t end) {
      for (size_t start = begin; start < end && job.Continue(); ++start) {
        for (const Spot& spot : from[start])
          file.Lower(spot, costs.subspan(start * to.size(), to.size()));
      }
    });
    return;
  }
  job.ForEach(to.size(), [&](size_t begin, size_t end) {
    for (size_t goal = begin; goal < end; ++goal) {
      SolveColumn(router, from, to[goal], job,
                  [&](size_t start) -> float& { return costs[start * to.size() + goal]; });
    }
  });
}

}  // namespace wend
