#include "tests/oracles/dijkstra.h"

#include <functional>
#include <queue>

#include "geometry/point.h"

namespace wend::oracle {

std::vector<double> Dijkstra(const Adjacency& graph, int source) {
  using Entry = std::pair<double, int>;
  std::vector<double> distances(graph.size(), kInfinity);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  waiting.emplace(0, source);
  while (!waiting.empty()) {
    const auto [distance, node] = waiting.top();
    waiting.pop();
    if (distances[node] < kInfinity) continue;
    distances[node] = distance;
    for (const auto& [next, cost] : graph[node]) waiting.emplace(distance + cost, next);
  }
  return distances;
}

}  // namespace wend::oracle
