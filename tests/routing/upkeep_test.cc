// How queries are answered: what is shared, kept, renewed and dropped.
#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "routing/index/landmark_index.h"
#include "routing/route_cache.h"
#include "routing/router.h"
#include "tests/routing/site.h"

namespace wend {
namespace {

using testing::AllOf;
using testing::Field;

constexpr PathKind kSmooth = PathKind::kSmooth;

auto From(Source source) { return Field(&Path::source, source); }

class Answering : public testing::Test {
 public:
  const Sketch map{"S.D..#.X  .###.#..  .###W#..  .###.#..  ....G#.."};
  const PathQuery query = {map['S'], map['W']};
};

TEST_F(Answering, AnIndexTakesOverAndThenTheCache) {
  const Site site(map.board.MakeWorld());
  site.Settle(kSmooth);
  EXPECT_THAT(site.Find(kSmooth, query), AllOf(Costs(6), From(Source::kIndex)));
  EXPECT_THAT(site.Find(kSmooth, query), AllOf(Costs(6), From(Source::kCache)));
  EXPECT_THAT(Site(map.board.MakeWorld(), Site::kNoIndex).Find(kSmooth, query),
              From(Source::kSearched));
}

TEST_F(Answering, CopiesShareIndexesAndRoutesUntilAnEditMatters) {
  const Site source(map.board.MakeWorld());
  Site copy = source.Copy();
  copy.Apply({Obstacle{"far", map.CellOf('X')}});
  copy.Settle(kSmooth);
  EXPECT_THAT(source.Find(kSmooth, query), From(Source::kIndex));
  EXPECT_THAT(copy.Find(kSmooth, query), AllOf(Costs(6), From(Source::kCache)));
  copy.Apply({Obstacle{"door", map.CellOf('D')}});
  EXPECT_THAT(copy.Find(kSmooth, query), AllOf(Costs(10), From(Source::kRepaired)));
  EXPECT_THAT(copy.Find(kSmooth, query), AllOf(Costs(10), From(Source::kCache)));
  EXPECT_THAT(source.Find(kSmooth, query), AllOf(Costs(6), From(Source::kCache)));
  copy.Apply({RemoveObstacle{"door"}});
  EXPECT_THAT(copy.Find(kSmooth, query), Costs(6));
}

TEST_F(Answering, AnOpeningThatGainsNothingLeavesTheIndexToAnswer) {
  const Sketch hall(R"(
    S...#...G
    ....#....
    ....#....
    ....#..#.
    ....D....
    ....#....
    .........)");
  oracle::Board board = hall.board;
  board.Fill(4, 4, 1, 1, 0);
  Site site(board.MakeWorld(), Site::kIndexOnly, {.repeatable = true});
  const PathQuery across = {hall['S'], hall['G']};
  const double before = site.Find(PathKind::kSteps, across).cost;
  site.Apply({Paint{Zone::Around({{7, 3}, {8, 4}}), "ground"}});
  EXPECT_THAT(site.Find(PathKind::kSteps, across), AllOf(Costs(before), From(Source::kIndex)));
  site.Apply({Paint{hall.CellOf('D'), "ground"}});
  EXPECT_THAT(site.Find(PathKind::kSteps, across),
              AllOf(Costs(4 + 6 * std::numbers::sqrt2), From(Source::kRepaired)));
}

TEST_F(Answering, NewGroundGetsANewIndexOnceSearchesHavePaidForIt) {
  Site site(map.board.MakeWorld(), Site::kIndexOnly);
  site.Settle(kSmooth);
  site.Apply({Paint{map.CellOf('D'), "wall"}});
  while (site.Find(kSmooth, query).source != Source::kIndex) site.Settle(kSmooth);
  EXPECT_THAT(site.Find(kSmooth, query), Costs(10));
  EXPECT_EQ(site.counters().label_builds, 2);
}

TEST_F(Answering, EndlessRadiiStayWithinMemoryAndLeaveABusyMoverItsIndex) {
  constexpr size_t kLimit = 64 << 10;
  const Site site(map.board.MakeWorld(), {.route_cache_bytes = 0, .index_memory_bytes = kLimit});
  site.Settle(kSmooth);
  site.FindAll(kSmooth, std::vector(1000, query));
  for (int i = 0; i < 300; ++i) {
    ASSERT_THAT(site.Find(kSmooth, query, {.radius = i / 1000.}), Is(Outcome::kFound));
  }
  site.Settle(kSmooth);
  EXPECT_LE(site.counters().index_bytes, kLimit);
  EXPECT_THAT(site.Find(kSmooth, query), From(Source::kIndex));
}

TEST_F(Answering, TheLeastUsedIndexGoesFirst) {
  const Site measure(map.board.MakeWorld());
  measure.Settle(kSmooth);
  const size_t room = measure.counters().index_bytes * 5 / 2;
  const Site site(map.board.MakeWorld(), {.route_cache_bytes = 0, .index_memory_bytes = room});
  site.Settle(kSmooth);
  site.FindAll(kSmooth, std::vector(1000, query));
  for (const double radius : {.41, .42, .43}) site.Settle(kSmooth, {.radius = radius});
  EXPECT_GT(site.counters().index_evictions, 0);
  EXPECT_LE(site.counters().index_bytes, room);
  EXPECT_THAT(site.Find(kSmooth, query), From(Source::kIndex));
}

TEST(Terrain, BothKindsOfPathShareOneIndex) {
  std::mt19937 random(1);
  const oracle::Board board = oracle::Board::Random(random, 30, 20, /*most_cost=*/4);
  const Site site(board.MakeWorld(), Site::kIndexOnly);
  std::vector<const NumberedGraph*> graphs;
  for (const PathKind kind : kBothKinds) {
    site.Settle(kind);
    graphs.push_back(
        &site.navigator().RouterFor({}, kind).value()->shelf().Acquire().index->graph());
  }
  EXPECT_EQ(graphs.front(), graphs.back());
  const PathQuery query = {board.RandomCentre(random, 1).value(),
                           board.RandomCentre(random, 1).value()};
  EXPECT_THAT(site.Find(kSmooth, query),
              Costs(Site(board.MakeWorld(), Site::kNoIndex).Find(kSmooth, query).cost));
}

TEST(ManyToOne, ASharedSearchGivesTheSameCosts) {
  std::mt19937 random(1);
  for (const int most_cost : {1, 4}) {
    const oracle::Board board = oracle::Board::Random(random, 60, 40, most_cost);
    Site site(board.MakeWorld(), Site::kNoIndex);
    const auto place = [&] { return board.RandomCentre(random, 1).value_or(Point{}); };
    site.Apply({Link{"drop", place(), place(), 1, true}});
    std::vector<PathQuery> queries(150, {.goal = place()});
    for (PathQuery& each : queries) each.start = place();
    for (const PathKind kind : kBothKinds) {
      if (kind == kSmooth && most_cost > 1) continue;  // Those are not exact.
      const std::vector<Path> together = site.FindAll(kind, queries);
      for (size_t i = 0; i < queries.size(); ++i) {
        ASSERT_NEAR(together[i].cost, site.Find(kind, queries[i]).cost, 1e-3);
      }
    }
  }
}

TEST(SmallerIndexes, GiveTheSameCostsAsASearch) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 8; ++trial) {
    const oracle::Board board = oracle::Board::Random(random, 30, 20, trial < 4 ? 1 : 4);
    const auto place = [&] { return board.RandomCentre(random, 1).value_or(Point{}); };
    Site site(board.MakeWorld(), Site::kNoIndex);
    site.Apply({Link{"drop", place(), place(), 1, trial % 4 == 3}});
    const PathKind kind = trial < 2 ? kSmooth : PathKind::kSteps;
    const auto network = std::make_shared<const Network>(
        site.navigator().world().shared_from_this(), Body{.radius = .5, .kind = kind}, nullptr);
    Budget budget(UINT64_MAX, SIZE_MAX);
    const auto graph =
        std::make_shared<const NumberedGraph>(NumberedGraph::Build(*network, budget).value());
    const auto hierarchy =
        trial % 2 == 1 ? Hierarchy::Build(graph->graph, network->directed(), budget) : std::nullopt;
    const auto index = BuildLandmarkIndex(network, graph, hierarchy, budget);
    const auto probe = index->Probe();
    for (int query = 0; query < 30; ++query) {
      const Spot start = network->space().Stand(place()).value();
      const Spot goal = network->space().Stand(place()).value();
      Route route;
      Job job;
      network->TryDirect(start, {&goal, 1}, route);
      probe->Aim({&goal, 1});
      probe->Find(start, job, route);
      const double cost =
          route.exists() ? network->Follow(start, route.nodes, goal).cost : kInfinity;
      ASSERT_THAT(site.Find(kind, {start.point, goal.point}), Costs(cost)) << "trial " << trial;
    }
  }
}

TEST(Repeatable, RenewsItsIndexAtOnceIfTooMuchOpens) {
  oracle::Board board = Sketch("..").board;
  board.width = 66 * 64;
  board.costs.assign(board.width, 0);
  board.Fill(0, 0, 2, 1, 1);
  Site site(board.MakeWorld(), Site::kIndexOnly, {.repeatable = true});
  site.Apply({Paint{Zone::Around({{0, 0}, {1. * board.width, 1}}), "ground"}});
  EXPECT_THAT(site.Find(PathKind::kSteps, {{.5, .5}, {4000.5, .5}}),
              AllOf(Costs(4000), From(Source::kIndex)));
}

TEST(Repeatable, GivesTheSamePointsWhateverWasAskedBefore) {
  std::mt19937 random(2);
  const oracle::Board board = oracle::Board::Random(random, 50, 50);
  std::vector<PathQuery> queries(40);
  for (PathQuery& each : queries) {
    each = {board.RandomCentre(random, 1).value_or(Point{}),
            board.RandomCentre(random, 1).value_or(Point{})};
  }
  Site quiet(board.MakeWorld(), Site::kIndexOnly, {.repeatable = true});
  const Site source(board.MakeWorld());
  source.FindAll(PathKind::kSteps, queries);
  Site busy = source.Copy({.repeatable = true});
  for (int tick = 0; tick < 70; ++tick) {
    const Point corner = {1. * (random() % 50), 1. * (random() % 50)};
    const Paint paint = {Zone::Around({corner, corner + Point{2, 2}}),
                         tick % 2 == 0 ? "wall" : "ground"};
    quiet.Apply({paint});
    busy.Apply({paint});
    const std::vector<Path> paths = busy.FindAll(PathKind::kSteps, queries);
    if (tick % 23 != 0) continue;
    const std::vector<Path> same = quiet.FindAll(PathKind::kSteps, queries);
    for (size_t i = 0; i < queries.size(); ++i)
      ASSERT_EQ(paths[i].line.points, same[i].line.points);
  }
}

TEST(RouteCache, NeverGivesAnotherRouteAndKeepsOneThatIsInUse) {
  RouteCache cache(64 << 10);
  const auto key = [](int i) { return RouteCache::Key(1, {.at = {i, 0}}, {}); };
  const auto route = [](int i) { return Route{1. * i, std::vector<NodeId>(i % 20, i)}; };
  cache.Put(key(0), 7, route(0));
  Route found;
  int forgotten = 0;
  int crowded_out = 0;
  for (int i = 1; i < 5000; ++i) {
    cache.Put(key(i), 7, route(i));
    if (cache.Get(key(0), found) != 7) {  // Newer routes may, by chance, take all of its bucket.
      ++crowded_out;
      cache.Put(key(0), 7, route(0));
    }
    if (!cache.Get(key(i / 2), found)) {
      ++forgotten;
      continue;
    }
    ASSERT_EQ(found.cost, route(i / 2).cost);
    ASSERT_EQ(found.nodes, route(i / 2).nodes);
  }
  EXPECT_GT(forgotten, 1000);
  EXPECT_LE(crowded_out, 5);
}

}  // namespace
}  // namespace wend
