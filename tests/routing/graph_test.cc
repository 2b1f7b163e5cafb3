#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>
#include <set>

#include "routing/router.h"
#include "tests/oracles/plain_graph.h"
#include "tests/routing/site.h"
#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Each step of the path is an arc, and they add up to its cost.
double CostByArcs(const oracle::PlainGraph& graph, const oracle::Adjacency& arcs,
                  const Path& path) {
  double cost = 0;
  for (size_t i = 1; i < path.line.points.size(); ++i) {
    const auto& out = arcs[graph.NodeAt(path.line.points[i - 1])];
    const auto arc =
        std::ranges::find(out, graph.NodeAt(path.line.points[i]), &std::pair<int, double>::first);
    cost += arc == out.end() ? kInfinity : arc->second;
  }
  return cost;
}

void ExpectDijkstrasCosts(const Site& site, const oracle::PlainGraph& graph, int start) {
  if (!graph.IsFree(start)) return;
  const oracle::Adjacency arcs = graph.Arcs();
  const std::vector<double> costs = oracle::Dijkstra(arcs, start);
  for (int goal = 0; goal < std::ssize(costs); goal += 2) {
    if (!graph.IsFree(goal)) continue;
    const Path path =
        site.Find(PathKind::kSteps, {graph.nodes[start].position, graph.nodes[goal].position});
    ASSERT_THAT(path, Costs(costs[goal])) << start << " to " << goal;
    ASSERT_NEAR(CostByArcs(graph, arcs, path), path.cost, 1e-6);
  }
}

TEST(GraphPaths, AreTheCheapestThroughEveryKindOfEdit) {
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 40);
    Site site(graph.MakeWorld(), seed % 4 == 0 ? Site::kNoIndex : Site::kEverything);
    site.Settle(PathKind::kSteps);
    if (seed % 2 == 1) site = site.Copy({.repeatable = seed % 4 == 3});  // That keeps its index.
    for (int round = 0; round < 30 && !HasFailure(); ++round) {
      ExpectDijkstrasCosts(site, graph, round % 3);
      site.Apply(graph.ChangeAtRandom(random));
    }
  }
}

// Free edges and links tie with going there and back, and the nodes lie in a line.
TEST(GraphPaths, ListEachNodeOnceWhereHopsCostNothing) {
  constexpr int kNodes = 10;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    oracle::PlainGraph graph;
    for (int node = 0; node < kNodes; ++node) {
      graph.nodes.push_back({{10. * node}});
      if (node > 0) graph.edges.push_back({node - 1 - below(std::min(node, 2)), node, below(3)});
    }
    Site site(graph.MakeWorld(), Site::kIndexOnly);
    if (const int from = below(kNodes - 3); seed % 3 != 0) {
      const int to = from + 3 + below(kNodes - 3 - from);
      graph.edges.push_back({from, to, 0});
      site.Apply({Link{"free", graph.nodes[from].position, graph.nodes[to].position, 0}});
    }
    site.Settle(PathKind::kSteps);
    for (int start = 0; start < kNodes; ++start) {
      ExpectDijkstrasCosts(site, graph, start);
      const Path path = site.Find(PathKind::kSteps, {{10. * start}, {10. * (kNodes - 1)}});
      std::set<double> visited;
      for (const Point point : path.line.points) ASSERT_TRUE(visited.insert(point.x).second);
    }
  }
}

TEST(GraphIslands, FollowEditsThatPartAndJoinThem) {
  for (int seed = 0; seed < 8; ++seed) {
    std::mt19937 random(seed);
    oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 300);
    graph.edges.resize(seed % 2 == 0 ? 200 : 330);
    for (auto& edge : graph.edges) edge.one_way = seed >= 4 && edge.from < 3;
    graph.two_way = true;
    Site site(graph.MakeWorld(), Site::kNoIndex);
    for (int round = 0; round < 150; ++round) {
      site.Apply(graph.ChangeAtRandom(random));
      const auto router = site.navigator().RouterFor({}, PathKind::kSteps).value();
      const int start = static_cast<int>(random() % graph.nodes.size());
      if (!graph.IsFree(start)) continue;
      const std::vector<double> costs = oracle::Dijkstra(graph.Arcs(), start);
      for (int goal = 0; goal < std::ssize(costs); ++goal) {
        const std::optional<Spot> spot = router->space().Stand(graph.nodes[goal].position);
        if (!spot) continue;
        ASSERT_EQ(router->Connected(*router->Snap(graph.nodes[start].position), *spot),
                  costs[goal] < kInfinity);
      }
    }
  }
}

// A lattice with scattered edits is mended in many places at once, and its corners get cut off.
TEST(GraphIslands, FollowManyScatteredEditsAtOnce) {
  constexpr int kSide = 40;
  GraphMap map;
  for (int i = 0; i < kSide * kSide; ++i) {
    map.nodes.push_back({"", {1. * (i % kSide), std::floor(1. * i / kSide)}});
    if (i % kSide > 0) map.edges.push_back({std::to_string(i - 1), std::to_string(i)});
    if (i >= kSide) map.edges.push_back({std::to_string(i - kSide), std::to_string(i)});
  }
  std::shared_ptr<const World> world = MakeGraphWorld(map).value();
  const Body body = *world->BodyOf({}, PathKind::kSteps);
  std::shared_ptr<const Space> mended;
  std::mt19937 random(1);
  for (int round = 0; round < 150; ++round) {
    std::vector<Edit> edits;
    for (int i = 0; i < 8; ++i) {
      const std::string id = std::to_string(random() % map.nodes.size());
      const GraphNode back = {id, map.nodes[std::stoi(id)].position};
      edits.emplace_back(round < 120 ? GraphEdit(RemoveNode{id}) : GraphEdit(back));
    }
    world = world->Edited(edits).value();
    mended = world->MakeSpace(body, mended.get());
    const std::shared_ptr<const Space> fresh = world->MakeSpace(body, nullptr);
    std::map<uint32_t, uint32_t> to_fresh;
    std::map<uint32_t, uint32_t> to_mended;
    for (const NodeId node : fresh->Nodes()) {
      const uint32_t one = mended->IslandOf(*mended->SpotOf(node));
      const uint32_t other = fresh->IslandOf(*fresh->SpotOf(node));
      ASSERT_EQ(to_fresh.try_emplace(one, other).first->second, other) << round;
      ASSERT_EQ(to_mended.try_emplace(other, one).first->second, one) << round;
    }
  }
}

Site Street() {
  return Site(MakeGraphWorld({.nodes = {{"a", {0, 0}},
                                        {"b", {1, 0}},
                                        {"c", {2, 0}},
                                        {"d", {2, 0, 3}},
                                        {"far", {9, 0}}},
                              .edges = {{"a", "b"}, {"b", "c"}, {"c", "d"}}})
                  .value());
}

TEST(GraphPaths, RunBetweenTheNearestNodesAndSmoothOnesDropThoseInLine) {
  const Site site = Street();
  const PathQuery query = {{-50, 7}, {2, 0, 2}};
  const Path path = site.Find(PathKind::kSteps, query);
  EXPECT_THAT(path.line.points, ElementsAre(Point{0, 0}, Point{1, 0}, Point{2, 0}, Point{2, 0, 3}));
  EXPECT_TRUE(path.start_moved);
  EXPECT_THAT(site.Find(PathKind::kSmooth, query).line.points,
              ElementsAre(Point{0, 0}, Point{2, 0}, Point{2, 0, 3}));
  EXPECT_THAT(site.Find(PathKind::kSteps, {.start = {-50, 7}, .snap_distance = 1}),
              Is(Outcome::kStartBlocked));
}

TEST(GraphPaths, TakeTheOptionsOfAnyPath) {
  Site site = Street();
  EXPECT_THAT(site.Find(PathKind::kSteps, {{0, 0}, {9, 0}}), Is(Outcome::kNoPath));
  EXPECT_THAT(site.Find(PathKind::kSteps, {.goal = {9, 0}, .allow_partial = true}),
              EndsAt(Point{2, 0}));
  EXPECT_THAT(site.Find(PathKind::kSteps, {.goal = {2, 0}, .goal_range = 1.5}), Costs(1));
  EXPECT_THAT(
      site.Find(PathKind::kSmooth, {.goal = {2, 0}, .allow_partial = true, .cost_limit = 1.5}),
      Costs(1));
  const PathQuery held = {.held_route = HeldRoute{{{0, 0}, {2, 0}, {2, 0, 3}}}};
  EXPECT_THAT(site.Find(PathKind::kSmooth, held), Is(Outcome::kStillClear));

  site.Apply({Link{"lift", {2, 0, 3}, {9, 0}, 1}});
  const Path linked = site.Find(PathKind::kSteps, {{0, 0}, {9, 0}});
  EXPECT_THAT(linked, Costs(6));
  ASSERT_EQ(linked.links.size(), 1);
  EXPECT_EQ(linked.links[0].point_index, 3);

  site.Apply({Obstacle{"cart", *Zone::FromCircle({1.5, 0}, .2)}});
  EXPECT_THAT(site.Find(PathKind::kSmooth, held), Is(Outcome::kNoPath));
  EXPECT_THAT(site.Find(PathKind::kSteps, {.goal_obstacle = "cart"}), EndsAt(Point{1, 0}));
}

TEST(GraphEdits, OppositeOneWayEdgesStandSideBySideAndReplaceATwoWayEdge) {
  Site site = Street();
  site.Apply({GraphEdge{"a", "b", 5, true}});
  EXPECT_THAT(site.Find(PathKind::kSteps, {{1, 0}, {0, 0}}), Is(Outcome::kNoPath));
  site.Apply({GraphEdge{"b", "a", 0, true}});
  EXPECT_THAT(site.Find(PathKind::kSteps, {{0, 0}, {1, 0}}), Costs(5));
  EXPECT_THAT(site.Find(PathKind::kSteps, {{2, 0}, {0, 0}}), Costs(1));
}

TEST(GraphEdits, AMoverKeepsOffAnEdgeOfAnAreaThatItAvoids) {
  Site site = Street();
  site.Apply({Area{"ford", 2}, GraphEdge{.from = "c", .to = "far", .area = "ford"}});
  EXPECT_THAT(site.Find(PathKind::kSteps, {{0, 0}, {9, 0}}), Costs(16));
  EXPECT_THAT(site.Find(PathKind::kSteps, {{0, 0}, {9, 0}}, {.avoid_areas = {"ford"}}),
              Is(Outcome::kNoPath));
}

TEST(GraphMaps, NameThePartAtFault) {
  const auto fault = [](const GraphMap& map) {
    return std::string(MakeGraphWorld(map).status().message());
  };
  EXPECT_THAT(fault({.nodes = {{"a"}, {"a"}}}),
              HasSubstr("node 1: an earlier node has the id \"a\""));
  EXPECT_THAT(fault({.nodes = {{}}, .edges = {{"0", "1"}}}),
              HasSubstr("edge 0: there is no node \"1\""));
  EXPECT_THAT(fault({.nodes = {{}, {}}, .edges = {{"0", "1", -1}}}), HasSubstr("must cost from 0"));
  EXPECT_THAT(fault({.nodes = {{"a", {kInfinity}}}}), HasSubstr("coordinates"));
  EXPECT_THAT(fault({.rooms = {{{"flat"}, {{0, 0}, {1, 0}}}}}),
              HasSubstr("room 0: a room needs its max"));
  EXPECT_THAT(Site(MakeGraphWorld({}).value()).Find(PathKind::kSteps, {}),
              Is(Outcome::kStartBlocked));
}

TEST(Rooms, ATallRoomHasItsNodeOnItsFloorAndAPointInARoomIsAtItsNode) {
  const Site site(MakeGraphWorld({.rooms = {{{"hall"}, {{0, 0}, {10, 6}}, kRightSide, 1},
                                            {{"cell"}, {{10, 0}, {12, 2}}}}})
                      .value());
  const Path path = site.Find(PathKind::kSteps, {{9.9, 1}, {11.5, 1.5}});
  EXPECT_THAT(path.line.points, ElementsAre(Point{5, 1}, Point{11, 1}));
  EXPECT_FALSE(path.start_moved);
}

// Tiles of 0.1, so that their sides meet only as nearly as sums of floats do.
TEST(Rooms, RewireAsTilesComeTurnAndGo) {
  constexpr int kSide = 5;
  const auto corner = [](int tile) {
    const int row = tile / kSide;
    return Point{tile % kSide * .1F, row * .1F};
  };
  std::mt19937 random(1);
  Site site(MakeGraphWorld({}).value());
  std::vector<int> open(kSide * kSide, -1);
  for (int round = 0; round < 400; ++round) {
    const int tile = static_cast<int>(random() % open.size());
    const auto some = random();
    open[tile] = random() % 6 == 0 ? -1 : static_cast<int>((some | some >> 4) % 16);
    const std::string name = std::to_string(tile);
    const Room room = {
        {name}, {corner(tile), corner(tile) + Point{.1, .1}}, static_cast<uint8_t>(open[tile])};
    site.Apply({open[tile] < 0 ? Edit(RemovePlace{name}) : Edit(room)});
    if (open[tile] < 0) continue;

    oracle::Adjacency arcs(open.size());
    const auto join = [&](int one, int other, RoomSide of_one, RoomSide of_other) {
      if (open[one] < 0 || open[other] < 0 || (open[one] & of_one) == 0 ||
          (open[other] & of_other) == 0)
        return;
      arcs[one].emplace_back(other, .1);
      arcs[other].emplace_back(one, .1);
    };
    for (int i = 0; i < kSide * kSide; ++i) {
      if (i % kSide > 0) join(i, i - 1, kLeftSide, kRightSide);
      if (i >= kSide) join(i, i - kSide, kDownSide, kUpSide);
    }
    const std::vector<double> costs = oracle::Dijkstra(arcs, tile);
    for (int goal = 0; goal < kSide * kSide; ++goal) {
      if (open[goal] < 0) continue;
      ASSERT_THAT(
          site.Find(PathKind::kSteps, {.start_place = name, .goal_place = std::to_string(goal)}),
          Costs(costs[goal]));
    }
  }
}

}  // namespace
}  // namespace wend
