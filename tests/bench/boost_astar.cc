#include "tests/bench/boost_astar.h"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <numbers>

#include "tests/bench/timing.h"

namespace wend::bench {
namespace {

struct CellStep {
  double length;
};
using CellGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, CellStep,
                                                     boost::no_property, uint32_t, uint32_t>;

CellGraph GraphOfCells(const Map& map) {
  std::vector<std::pair<uint32_t, uint32_t>> edges;
  std::vector<CellStep> steps;
  for (int cell = 0; cell < map.side * map.side; ++cell) {
    const int x = cell % map.side;
    const int y = cell / map.side;
    for (int way = 0; way < 9 && map.Open(x, y); ++way) {
      const int dx = way % 3 - 1;
      const int dy = way / 3 - 1;
      if (way != 4 && map.Open(x + dx, y + dy) && map.Open(x + dx, y) && map.Open(x, y + dy)) {
        edges.emplace_back(cell, cell + dy * map.side + dx);
        steps.push_back({std::hypot(dx, dy)});
      }
    }
  }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(),
          static_cast<uint32_t>(map.side * map.side)};
}

// Boost.Graph's way to end a search early is to throw.
struct GoalReached {};

struct GoalVisitor : boost::default_astar_visitor {
  uint32_t goal;
  std::vector<uint32_t>* touched;

  void discover_vertex(uint32_t cell, const CellGraph& /*graph*/) const {
    touched->push_back(cell);
  }
  void examine_vertex(uint32_t cell, const CellGraph& /*graph*/) const {
    if (cell == goal) throw GoalReached();
  }
};

class BoostSearch {
 public:
  explicit BoostSearch(CellGraph graph)
      : graph_(std::move(graph)),
        parents_(num_vertices(graph_)),
        ranks_(parents_.size()),
        costs_(parents_.size(), kInfinity),
        colours_(parents_.size(), boost::white_color) {}

  template <typename Estimate>
  double Cost(uint32_t start, uint32_t goal, const Estimate& estimate) {
    costs_[start] = 0;
    ranks_[start] = estimate(start);
    try {
      boost::astar_search_no_init(
          graph_, start, estimate, GoalVisitor{{}, goal, &touched_}, parents_.data(), ranks_.data(),
          costs_.data(), boost::get(&CellStep::length, graph_), colours_.data(),
          boost::get(boost::vertex_index, graph_), Cheaper, std::plus<>(), kInfinity, 0.0);
    } catch (const GoalReached&) {  // NOLINT(bugprone-empty-catch): Boost stops no other way.
    }
    const double cost = costs_[goal];
    for (const uint32_t cell : touched_) {
      costs_[cell] = kInfinity;
      colours_[cell] = boost::white_color;
    }
    touched_.clear();
    return cost;
  }

 private:
  // Without the slack, rounding would have it open closed cells again and again.
  static bool Cheaper(double a, double b) { return a < b - 1e-9; }

  CellGraph graph_;
  std::vector<uint32_t> parents_;
  std::vector<double> ranks_;
  std::vector<double> costs_;
  std::vector<boost::default_color_type> colours_;
  std::vector<uint32_t> touched_;
};

uint32_t CellNumber(const Map& map, Point centre) {
  return static_cast<uint32_t>(centre.y) * map.side + static_cast<uint32_t>(centre.x);
}

template <typename Trips, typename Cost>
PeerRun TimeEach(const Trips& trips, const Cost& cost) {
  std::vector<double> costs;
  const double seconds = SecondsTaken([&] {
    for (const auto& trip : trips) costs.push_back(cost(trip));
  });
  return {costs, seconds / static_cast<double>(trips.size())};
}

}  // namespace

PeerRun RunBoostAstar(const Map& map, std::span<const Trip> trips) {
  BoostSearch search(GraphOfCells(map));
  const uint32_t side = map.side;
  return TimeEach(trips, [&](const Trip& trip) {
    const uint32_t goal = CellNumber(map, trip.goal);
    return search.Cost(CellNumber(map, trip.start), goal, [&](uint32_t cell) {
      const int dx = std::abs(static_cast<int>(cell % side - goal % side));
      const int dy = std::abs(static_cast<int>(cell / side - goal / side));
      return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
    });
  });
}

PeerRun RunBoostAstar(const Roads& roads, std::span<const Roads::Pair> trips) {
  std::vector<Roads::Pair> arcs;
  std::vector<CellStep> lengths;
  for (const auto& [from, to] : roads.edges) {
    arcs.insert(arcs.end(), {{from, to}, {to, from}});
    lengths.resize(arcs.size(), {Distance(roads.nodes[from], roads.nodes[to])});
  }
  BoostSearch search({boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(),
                      lengths.begin(), static_cast<uint32_t>(roads.nodes.size())});
  return TimeEach(trips, [&](const Roads::Pair& trip) {
    const Point goal = roads.nodes[trip.second];
    return search.Cost(trip.first, trip.second,
                       [&](uint32_t node) { return Distance(roads.nodes[node], goal); });
  });
}

std::function<double(Point)> BoostDijkstra(const Map& map) {
  return [&map, graph = GraphOfCells(map), costs = std::vector<double>(),
          parents = std::vector<uint32_t>()](Point start) mutable {
    costs.resize(num_vertices(graph));
    parents.resize(costs.size());
    boost::dijkstra_shortest_paths_no_color_map(
        graph, CellNumber(map, start),
        boost::weight_map(boost::get(&CellStep::length, graph))
            .distance_map(costs.data())
            .predecessor_map(parents.data())
            .distance_inf(kInfinity));
    return std::ranges::max(costs, {}, [](double cost) { return cost < kInfinity ? cost : 0; });
  };
}

}  // namespace wend::bench
