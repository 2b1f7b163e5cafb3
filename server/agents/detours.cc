#include "agents/detours.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace wend {
namespace {

constexpr double kAbreast = 8;  // How many round a corner side by side.
constexpr double kOncomingWeight = 2;
constexpr double kWorthADetour = 0.1;   // Of the journey, spent waiting.
constexpr double kLongestDetour = 1.3;  // Times the cheapest path.
constexpr size_t kTries = 4;
constexpr size_t kSmallestThrong = 100;

// The length of the files that are to pass each corner, turning left and turning right.
class CornerLoads {
 public:
  // What an agent would lose on the way through `points`, as a length that it could have walked.
  double Delay(std::span<const Point> points, double oncoming_weight = kOncomingWeight) const {
    double delay = 0;
    for (size_t i = 1; i + 1 < points.size(); ++i) {
      const auto load = loads_.find({points[i].x, points[i].y});
      if (load == loads_.end()) continue;
      const int turn = TurnAt(points, i);
      delay = std::max(delay, load->second[turn] + oncoming_weight * load->second[1 - turn]);
    }
    return delay / kAbreast;
  }

  void Add(std::span<const Point> points, double radius) {
    for (size_t i = 1; i + 1 < points.size(); ++i) {
      loads_[{points[i].x, points[i].y}][TurnAt(points, i)] += 2 * radius;
    }
  }

 private:
  static int TurnAt(std::span<const Point> points, size_t i) {
    return Cross(points[i] - points[i - 1], points[i + 1] - points[i]) > 0 ? 0 : 1;
  }

  absl::flat_hash_map<std::pair<double, double>, std::array<double, 2>> loads_;
};

// Makes `path`, which starts at a corner, start at `start`, from which the corner costs `cost`.
void Prepend(Point start, double cost, Path& path) {
  for (double& so_far : path.line.costs) so_far += cost;
  for (LinkTaken& link : path.links) ++link.point_index;
  path.line.points.insert(path.line.points.begin(), start);
  path.line.costs.insert(path.line.costs.begin(), 0);
  path.cost += cost;
}

// Whether the path bends round its first corner. If not, it only touches it on a needless errand.
bool BendsRoundCorner(const Space& space, const Hop& hop, const Path& path) {
  if (path.line.points.size() < 3) return false;
  const float onward = space.Lean(hop.node, path.line.points[2]);
  return hop.lean * onward < 0 && std::abs(hop.lean) + std::abs(onward) <= 1;
}

std::vector<Point> PointsAhead(const Agent& agent) {
  if (agent.walker.on_rails()) return {};
  return agent.walker.route().Rest(agent.walker.position()).points;
}

void TryDetours(Agent& agent, const CornerLoads& loads, std::vector<Point>& points, Job& job) {
  const double length = agent.walker.remaining();
  double best = length + loads.Delay(points);
  if (length == 0 || best < length * (1 + kWorthADetour)) return;
  const Router& router = agent.walker.router();
  const Point start = points.front();
  const Point goal = points.back();
  const double cheapest = agent.walker.route().cost();
  const double dearest = kLongestDetour * cheapest;
  const bool opposed = loads.Delay(points) > loads.Delay(points, 0);
  std::vector<Hop> hops;
  router.space().Attach(agent.walker.spot(), Direction::kOut, hops);
  std::erase_if(hops, [&](const Hop& hop) {
    const Point corner = router.space().PointOf(hop.node);
    return corner == points[1] || (opposed && Cross(goal - start, corner - start) > 0) ||
           hop.cost + router.space().Estimate(corner, goal) > dearest;
  });
  Path path;
  for (size_t i = 0; i < std::min(kTries, hops.size()); ++i) {
    const Hop& hop = hops[((agent.id * 2654435761U >> 16) + i) % hops.size()];
    router.Find({.start = router.space().PointOf(hop.node), .goal = goal, .corners_only = true},
                job, path);
    if (path.outcome != Outcome::kFound || hop.cost + path.cost > dearest) continue;
    Prepend(start, hop.cost, path);
    const double time = length * path.cost / cheapest + loads.Delay(path.line.points);
    if (time >= best || !BendsRoundCorner(router.space(), hop, path)) continue;
    best = time;
    points = path.line.points;
    agent.walker.Follow(path);
  }
}

}  // namespace

void SpreadOverDetours(std::span<Agent* const> agents, Job& job) {
  if (agents.size() < kSmallestThrong) return;
  CornerLoads loads;
  for (const Agent* agent : agents) loads.Add(PointsAhead(*agent), agent->radius());
  for (Agent* agent : agents) {
    std::vector<Point> points = PointsAhead(*agent);
    if (points.size() < 3 || !job.Continue()) continue;
    loads.Add(points, -agent->radius());
    TryDetours(*agent, loads, points, job);
    loads.Add(points, agent->radius());
  }
}

}  // namespace wend
