// Labels, landmarks and reachability on seeded random graphs, against Dijkstra.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "geometry/point.h"
#include "search/hierarchy.h"
#include "search/hub_labels.h"
#include "search/hub_table.h"
#include "search/landmarks.h"
#include "search/reachability.h"
#include "tests/oracles/dijkstra.h"

namespace wend {
namespace {

constexpr uint32_t kNodes = 60;

// Sparse, so that it falls into parts, and with small whole costs, so that paths tie. Every second
// seed gives a directed one.
struct RandomGraph {
  explicit RandomGraph(int seed) : directed(seed % 2 == 1), plain(kNodes) {
    std::mt19937 random(seed);
    std::vector<std::vector<Arc>> arcs(kNodes);
    const auto add = [&](uint32_t from, uint32_t to, float cost) {
      arcs[from].push_back({to, cost});
      plain[from].emplace_back(to, cost);
      moves.emplace_back(from, to);
    };
    for (uint32_t i = 0; i < kNodes * (1 + seed % 3); ++i) {
      const auto from = static_cast<uint32_t>(random() % kNodes);
      const auto to = static_cast<uint32_t>(random() % kNodes);
      const auto cost = static_cast<float>(random() % 5);
      add(from, to, cost);
      if (!directed) add(to, from, cost);
    }
    for (const std::vector<Arc>& leaving : arcs) graph.AddNode(leaving);
  }

  bool directed;
  Graph graph;
  oracle::Adjacency plain;
  std::vector<Reachability::Move> moves;
};

float NoLean(uint32_t /*node*/, uint32_t /*neighbour*/) { return 0; }

// By the graph's own arcs.
double CostAlong(const Graph& graph, const std::vector<uint32_t>& nodes) {
  double total = 0;
  for (size_t i = 1; i < nodes.size(); ++i) {
    double cheapest = kInfinity;
    for (const Arc& arc : graph.ArcsOf(nodes[i - 1])) {
      if (arc.head == nodes[i]) cheapest = std::min<double>(cheapest, arc.cost);
    }
    total += cheapest;
  }
  return total;
}

double CostOfUnpacked(const RandomGraph& made, const Labels& labels, uint32_t node, uint32_t hub,
                      bool towards_hub) {
  std::vector<uint32_t> nodes;
  for (uint32_t place = labels.PlaceOf(node, hub); place != kNoNode;
       place = labels.TreeNodeAt(place).parent) {
    nodes.push_back(labels.TreeNodeAt(place).node);
  }
  if (!towards_hub) std::ranges::reverse(nodes);
  return CostAlong(made.graph, nodes);
}

TEST(HubLabels, GiveEveryShortestPath) {
  for (int seed = 0; seed < 12; ++seed) {
    const RandomGraph made(seed);
    Budget budget(UINT64_MAX, SIZE_MAX);
    const HubLabels labels = HubLabels::Build(made.graph, made.directed, NoLean, budget).value();
    HubTable table(kNodes);
    const float free = 0;
    for (uint32_t from = 0; from < kNodes; ++from) {
      const std::vector<double> distances = oracle::Dijkstra(made.plain, static_cast<int>(from));
      const HubBundle start = {labels.out().Of(from), &free, {}};
      table.Scatter({&start, 1});
      for (uint32_t to = 0; to < kNodes; ++to) {
        const HubBundle goal = {labels.in().Of(to), &free, {}};
        const HubTable::Meeting meeting = table.Gather({&goal, 1});
        ASSERT_EQ(meeting.distance, distances[to]) << "seed " << seed;
        if (distances[to] == kInfinity) continue;
        ASSERT_EQ(CostOfUnpacked(made, labels.out(), from, meeting.hub, true) +
                      CostOfUnpacked(made, labels.in(), to, meeting.hub, false),
                  distances[to]);
      }
      table.Erase({&start, 1});
    }
  }
}

TEST(HubLabels, StopAtTheirBudget) {
  const RandomGraph made(2);
  Budget little_work(1000, SIZE_MAX);
  Budget little_memory(UINT64_MAX, 1000);
  Budget unwanted(UINT64_MAX, SIZE_MAX, [] { return false; });
  for (Budget* budget : {&little_work, &little_memory, &unwanted}) {
    EXPECT_FALSE(HubLabels::Build(made.graph, made.directed, NoLean, *budget));
  }
}

TEST(Landmarks, BoundEveryDistanceFromBelowAndMostOfThemClosely) {
  double bounds = 0;
  double distances = 0;
  for (int seed = 0; seed < 12; ++seed) {
    const RandomGraph made(seed);
    Budget budget(UINT64_MAX, SIZE_MAX);
    const Landmarks landmarks = Landmarks::Build(made.graph, made.directed, budget).value();
    for (uint32_t from = 0; from < kNodes; ++from) {
      const std::vector<double> right = oracle::Dijkstra(made.plain, static_cast<int>(from));
      for (uint32_t to = 0; to < kNodes; ++to) {
        if (right[to] == kInfinity) continue;
        const Arc last = {to, 1};
        const float bound = landmarks.Bound(from, landmarks.TargetOf({&last, 1}));
        ASSERT_LE(bound, right[to] + 1) << "seed " << seed;
        bounds += bound;
        distances += right[to] + 1;
      }
    }
  }
  EXPECT_GT(bounds / distances, .7);
}

TEST(Hierarchy, GivesEveryShortestPath) {
  for (int seed = 0; seed < 12; ++seed) {
    const RandomGraph made(seed);
    Budget budget(UINT64_MAX, SIZE_MAX);
    const Hierarchy hierarchy = Hierarchy::Build(made.graph, made.directed, budget).value();
    Hierarchy::Query query(hierarchy);
    std::vector<uint32_t> nodes;
    for (uint32_t from = 0; from < kNodes; ++from) {
      const std::vector<double> distances = oracle::Dijkstra(made.plain, static_cast<int>(from));
      for (uint32_t to = 0; to < kNodes; ++to) {
        const Arc first = {from, 0};
        const Arc last = {to, 0};
        ASSERT_EQ(query.Find({&first, 1}, {&last, 1}, kInfinity, nodes), distances[to])
            << "seed " << seed;
        if (distances[to] == kInfinity) continue;
        ASSERT_EQ(std::pair(nodes.front(), nodes.back()), std::pair(from, to));
        ASSERT_EQ(CostAlong(made.graph, nodes), distances[to]);
      }
    }
  }
}

TEST(Reachability, AgreesWithASearch) {
  for (int seed = 0; seed < 12; ++seed) {
    const RandomGraph made(seed);
    const Reachability reachability(made.moves);
    for (uint32_t from = 0; from < kNodes; ++from) {
      const std::vector<double> distances = oracle::Dijkstra(made.plain, static_cast<int>(from));
      for (uint32_t to = 0; to < kNodes; ++to) {
        ASSERT_EQ(reachability.Leads(from, to), distances[to] < kInfinity) << "seed " << seed;
      }
    }
  }
}

}  // namespace
}  // namespace wend
