#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "tests/bench/maps.h"

namespace wend::bench {

struct PeerRun {
  std::vector<double> costs;
  double seconds_a_path;  // Building the graph is not counted.
};

// Boost.Graph's A*, with the octile estimate, on a compressed graph of the map's cells. It resets
// only the cells that a search touched, as a careful user would.
PeerRun RunBoostAstar(const Map& map, std::span<const Trip> trips);

// Nodes, and two-way edges that cost their length.
struct Roads {
  using Pair = std::pair<uint32_t, uint32_t>;

  std::vector<Point> nodes;
  std::vector<Pair> edges;
};

// The same search, with the straight-line estimate, between pairs of nodes.
PeerRun RunBoostAstar(const Roads& roads, std::span<const Roads::Pair> trips);

// Gives a function that runs Boost.Graph's Dijkstra from a cell's centre to every cell, with
// parents, and returns the highest cost.
std::function<double(Point)> BoostDijkstra(const Map& map);

}  // namespace wend::bench
