#pragma once

#include <utility>
#include <vector>

namespace wend::oracle {

// For each node, the nodes that it leads to and at what cost.
using Adjacency = std::vector<std::vector<std::pair<int, double>>>;

// The distance from `source` to each node; infinite where there is no way.
std::vector<double> Dijkstra(const Adjacency& graph, int source);

}  // namespace wend::oracle
