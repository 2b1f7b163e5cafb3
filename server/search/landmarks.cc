#include "search/landmarks.h"

#include <algorithm>

#include "geometry/point.h"
#include "search/disjoint_sets.h"
#include "search/frontier.h"

namespace wend {
namespace {

// Fills one column of `rows` with the distances from `root`.
bool Measure(const Graph& graph, uint32_t root, size_t column, std::vector<Landmarks::Row>& rows,
             Frontier& frontier, Budget& budget) {
  frontier.Clear(graph.size());
  frontier.Reach(root, 0, kNoNode);
  for (uint32_t node = frontier.Take(); node != kNoNode; node = frontier.Take()) {
    if (!budget.Spend(64 + 2 * graph.ArcsOf(node).size())) return false;
    for (const Arc& arc : graph.ArcsOf(node)) {
      const double cost = frontier.CostOf(node) + arc.cost;
      if (frontier.Improves(arc.head, cost)) frontier.Reach(arc.head, cost, node);
    }
  }
  for (uint32_t node = 0; node < graph.size(); ++node) {
    rows[node][column] = static_cast<float>(frontier.CostOf(node));
  }
  return true;
}

// Each node's gap to the nearest landmark, before there are any: endless in a part of the graph
// that is large enough to deserve one, and otherwise none.
std::vector<float> FirstGaps(const Graph& graph) {
  DisjointSets sets(graph.size());
  for (uint32_t node = 0; node < graph.size(); ++node) {
    for (const Arc& arc : graph.ArcsOf(node)) sets.Join(node, arc.head);
  }
  const Partition parts = std::move(sets).Finish();
  std::vector<uint32_t> sizes(parts.count);
  for (const uint32_t part : parts.set_of) ++sizes[part];
  const uint32_t large = std::ranges::max(sizes) / 8;
  std::vector<float> gaps;
  gaps.reserve(graph.size());
  for (const uint32_t part : parts.set_of)
    gaps.push_back(sizes[part] >= large ? kFloatInfinity : 0);
  return gaps;
}

}  // namespace

// Each landmark is the node farthest from those before it.
std::optional<Landmarks> Landmarks::Build(const Graph& graph, bool directed, Budget& budget) {
  Landmarks made;
  if (graph.size() == 0) return made;
  const Graph reversed = directed ? graph.Reversed() : Graph();
  made.from_landmark_.resize(graph.size());
  made.to_landmark_.resize(reversed.size());
  std::vector<float> gaps = FirstGaps(graph);
  Frontier frontier;
  for (size_t column = 0; column < kCount; ++column) {
    const auto root = static_cast<uint32_t>(std::ranges::max_element(gaps) - gaps.begin());
    if (!Measure(graph, root, column, made.from_landmark_, frontier, budget) ||
        (directed && !Measure(reversed, root, column, made.to_landmark_, frontier, budget))) {
      return std::nullopt;
    }
    for (uint32_t node = 0; node < graph.size(); ++node) {
      gaps[node] = std::min(
          {gaps[node], made.from_landmark_[node][column], made.to_landmark()[node][column]});
    }
  }
  return made;
}

Landmarks::Target Landmarks::TargetOf(std::span<const Arc> last_hops) const {
  Target target;
  target.from_landmark.fill(kFloatInfinity);
  target.to_landmark.fill(-kFloatInfinity);
  for (const auto [node, cost] : last_hops) {
    for (size_t i = 0; i < kCount; ++i) {
      target.from_landmark[i] = std::min(target.from_landmark[i], from_landmark_[node][i] + cost);
      target.to_landmark[i] = std::max(target.to_landmark[i], to_landmark()[node][i] - cost);
    }
  }
  // A difference of two long distances is only as exact as they are.
  constexpr float kRounding = 2e-7F;
  for (size_t i = 0; i < kCount; ++i) {
    target.from_landmark[i] *= 1 - kRounding;
    target.to_landmark[i] *= target.to_landmark[i] > 0 ? 1 + kRounding : 1;
  }
  return target;
}

// Where a landmark reaches neither end the difference is not a number, which std::max passes over.
float Landmarks::Bound(uint32_t node, const Target& target) const {
  const Row& from = from_landmark_[node];
  const Row& to = to_landmark()[node];
  Row bounds;
  for (size_t i = 0; i < kCount; ++i) {
    bounds[i] =
        std::max(std::max(0.F, target.from_landmark[i] - from[i]), to[i] - target.to_landmark[i]);
  }
  for (size_t i = 0; i < kCount / 2; ++i) bounds[i] = std::max(bounds[i], bounds[i + kCount / 2]);
  for (size_t i = 0; i < kCount / 4; ++i) bounds[i] = std::max(bounds[i], bounds[i + kCount / 4]);
  return std::max({bounds[0], bounds[1], bounds[2], bounds[3]});
}

}  // namespace wend
