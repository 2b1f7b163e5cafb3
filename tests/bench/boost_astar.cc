#include "tests/bench/boost_astar.h"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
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
  explicit BoostSearch(const Map& map)
      : side_(map.side),
        graph_(GraphOfCells(map)),
        parents_(side_ * side_),
        ranks_(side_ * side_),
        costs_(side_ * side_, kInfinity),
        colours_(side_ * side_, boost::white_color) {}

  double Cost(const Trip& trip) {
    const uint32_t start = CellOf(trip.start);
    const uint32_t goal = CellOf(trip.goal);
    const auto octile = [&](uint32_t cell) {
      const int dx = std::abs(static_cast<int>(cell % side_ - goal % side_));
      const int dy = std::abs(static_cast<int>(cell / side_ - goal / side_));
      return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
    };
    costs_[start] = 0;
    ranks_[start] = octile(start);
    try {
      boost::astar_search_no_init(
          graph_, start, octile, GoalVisitor{{}, goal, &touched_}, parents_.data(), ranks_.data(),
          costs_.data(), boost::get(&CellStep::length, graph_), colours_.data(),
          boost::get(boost::vertex_index, graph_), Cheaper, std::plus<>(), kInfinity, 0.0);
    } catch (const GoalReached&) {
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

  uint32_t CellOf(Point centre) const {
    return static_cast<uint32_t>(centre.y) * side_ + static_cast<uint32_t>(centre.x);
  }

  uint32_t side_;
  CellGraph graph_;
  std::vector<uint32_t> parents_;
  std::vector<double> ranks_;
  std::vector<double> costs_;
  std::vector<boost::default_color_type> colours_;
  std::vector<uint32_t> touched_;
};

}  // namespace

PeerRun RunBoostAstar(const Map& map, std::span<const Trip> trips) {
  BoostSearch search(map);
  std::vector<double> costs;
  const double seconds = SecondsTaken([&] {
    for (const Trip& trip : trips) costs.push_back(search.Cost(trip));
  });
  return {costs, seconds / static_cast<double>(trips.size())};
}

}  // namespace wend::bench
