#include "tactics/sight.h"

#include <gmock/gmock.h>

#include <random>

#include "tactics/hearing.h"
#include "tests/oracles/plain_graph.h"
#include "tests/routing/site.h"
#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

TEST(Sight, OnAGridIsALineThatEntersNoWall) {
  std::mt19937 random(1);
  int seen = 0;
  for (int round = 0; round < 20; ++round) {
    const oracle::Board board = oracle::Board::Random(random, 90, 70, 3);
    const Site site(board.MakeWorld());
    const Vision vision(site.navigator());
    for (int i = 0; i < 400; ++i) {
      const Point eye = board.RandomPlace(random, .01).value();
      const Point target = Lerp(eye, board.RandomPlace(random, .01).value(), i % 2 == 0 ? 1 : .15);
      const bool clear = vision.Clear(eye, target);
      ASSERT_EQ(vision.Clear(target, eye), clear);
      ASSERT_TRUE(clear ? board.IsClear(eye, target, 0, 1e-3) : !board.IsClear(eye, target, 1e-3));
      seen += clear ? 1 : 0;
    }
  }
  EXPECT_GT(seen, 500);
}

TEST(Sight, GrazesOneCornerButPassesNoTwoThatTouch) {
  const Sketch sketch("A#.C# #B..D");
  const Site site(sketch.board.MakeWorld());
  const Vision vision(site.navigator());
  EXPECT_FALSE(vision.Clear(sketch['A'], sketch['B']));
  EXPECT_TRUE(vision.Clear(sketch['C'], sketch['D']));
  EXPECT_FALSE(vision.Clear(sketch['D'], {9, 1.5}));
}

TEST(Sight, IsNotWalking) {
  const Sketch sketch("A.x.B");
  const Site open(sketch.board.MakeWorld());
  const auto sees_and_walks = [&](std::vector<Edit> edits) {
    Site site = open.Copy();
    site.Apply(std::move(edits));
    return std::pair(
        Vision(site.navigator()).Clear(sketch['A'], sketch['B']),
        site.Find(PathKind::kSmooth, {sketch['A'], sketch['B']}).outcome == Outcome::kFound);
  };
  const Zone cell = sketch.CellOf('x');
  EXPECT_EQ(sees_and_walks({Obstacle{"crate", cell}}), std::pair(false, false));
  EXPECT_EQ(sees_and_walks({Obstacle{"fence", cell, true}}), std::pair(true, false));
  EXPECT_EQ(sees_and_walks({Obstacle{"smoke", cell, false, true}}), std::pair(false, true));
  EXPECT_EQ(sees_and_walks({Obstacle{"smoke", cell, false, true}, RemoveObstacle{"smoke"}}),
            std::pair(true, true));
  EXPECT_EQ(sees_and_walks({Area{.name = "water", .impassable = true}, Paint{cell, "water"}}),
            std::pair(true, false));
  EXPECT_EQ(sees_and_walks({Area{.name = "reeds", .opaque = true}, Paint{cell, "reeds"}}),
            std::pair(false, true));
}

TEST(Sight, KeepsToItsRangeAndCone) {
  const Site site(Sketch("..... ..... .....").board.MakeWorld());
  const Vision vision(site.navigator());
  const Watcher guard = {.position = {2.5, 1.5}, .range = 2, .facing = Point{5, 0}};
  EXPECT_TRUE(vision.Sees(guard, {4.5, 1.5}));
  EXPECT_FALSE(vision.Sees(guard, {4.6, 1.5}));
  EXPECT_TRUE(vision.Sees(guard, {3.5, 2.5}));
  EXPECT_FALSE(vision.Sees(guard, {3.4, 2.5}));
  EXPECT_FALSE(vision.Sees(guard, {1.5, 1.5}));
  EXPECT_TRUE(vision.Sees(guard, guard.position));
}

TEST(Sight, ManyWatchersSeeWhatEachDoesAlone) {
  std::mt19937 random(2);
  const oracle::Board board = oracle::Board::Random(random, 40, 40);
  const Site site(board.MakeWorld());
  const Vision vision(site.navigator());
  std::vector<Watcher> watchers;
  std::vector<Point> targets;
  for (int i = 0; i < 150; ++i) {
    targets.push_back(board.RandomPlace(random, 0).value());
    watchers.push_back({board.RandomPlace(random, 0).value(), i % 10 == 0 ? kInfinity : i % 10});
  }
  Job job;
  size_t reports = 0;
  vision.Watch(watchers, targets, job, [&](size_t watcher, std::span<const uint32_t> seen) {
    std::vector<uint32_t> expected;
    for (uint32_t i = 0; i < targets.size(); ++i) {
      if (vision.Sees(watchers[watcher], targets[i])) expected.push_back(i);
    }
    EXPECT_THAT(expected, testing::ElementsAreArray(seen));
    return ++reports > 0;
  });
  EXPECT_EQ(reports, watchers.size());
}

TEST(Sight, OnAGraphIsStoppedByObstacles) {
  std::mt19937 random(3);
  oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 40);
  Site site(graph.MakeWorld());
  while (graph.rocks.size() < 6) site.Apply(graph.ChangeAtRandom(random));
  const Vision vision(site.navigator());
  for (const auto& eye : graph.nodes) {
    for (const auto& target : graph.nodes) {
      const auto hides = [&](Point rock) {
        return Distance(rock, NearestOnSegment(rock, eye.position, target.position)) <= 1;
      };
      ASSERT_EQ(vision.Clear(eye.position, target.position),
                std::ranges::none_of(graph.rocks, hides));
    }
  }
}

TEST(Sight, GoesFromRoomToJoinedRoomAndNotThroughAWallNode) {
  const Site rooms(MakeGraphWorld({.rooms = {{{"a"}, {{0, 0}, {4, 2}}},
                                             {{"b"}, {{4, 0}, {8, 2}}},
                                             {{"apart"}, {{9, 0}, {12, 2}}},
                                             {{"above"}, {{0, 2}, {4, 4}}}}})
                       .value());
  const Vision vision(rooms.navigator());
  EXPECT_TRUE(vision.Clear({1, 0}, {7, 1.5}));
  EXPECT_FALSE(vision.Clear({1, 1}, {10, 1}));
  EXPECT_FALSE(vision.Clear({1, 1}, {1, 3}));

  const Site ell(
      MakeGraphWorld({.rooms = {{{"tall"}, {{0, 0}, {2, 8}}}, {{"low"}, {{2, 0}, {8, 2}}}}})
          .value());
  EXPECT_FALSE(Vision(ell.navigator()).Clear({1, 7}, {7, 1}));

  const Site tiles(
      MakeGraphWorld({.nodes = {{"a", {0, 0}}, {"pillar", {1, 0}, "wall"}, {"b", {2, 0}}},
                      .edges = {{"a", "pillar"}}})
          .value());
  EXPECT_FALSE(Vision(tiles.navigator()).Clear({0, .3}, {2, .3}));
  EXPECT_TRUE(Vision(tiles.navigator()).Clear({0, .7}, {2, .7}));
}

TEST(Hearing, OnAGridGoesTheShortestWayRoundWalls) {
  std::mt19937 random(4);
  Job job;
  for (int round = 0; round < 6; ++round) {
    oracle::Board board = oracle::Board::Random(random, 20, 16, 5);
    const Site site(board.MakeWorld());
    for (int& cost : board.costs) cost = std::min(cost, 1);
    std::vector<Point> places;
    while (places.size() < 12) places.push_back(board.RandomPlace(random, .01).value());
    const std::vector<double> lengths = board.SmoothCosts(places, 1e-5)[0];
    const Hearing hearing(site.navigator());
    for (size_t i = 0; i < places.size(); ++i) {
      EXPECT_NEAR(hearing.Heard({places[0], 11}, places[i], job).value_or(-1),
                  lengths[i] <= 11 ? lengths[i] : -1, 1e-2);
      EXPECT_EQ(hearing.Heard({places[0], 11, true}, places[i], job).has_value(),
                Distance(places[0], places[i]) <= 11);
    }
  }
}

TEST(Hearing, PassesFencesButNotDoorsOrTeleporters) {
  const Sketch sketch("N.x.L");
  Site site(sketch.board.MakeWorld());
  Job job;
  site.Apply(
      {Obstacle{"gate", sketch.CellOf('x'), true}, Link{"portal", sketch['N'], sketch['L'], 0}});
  EXPECT_EQ(Hearing(site.navigator()).Heard({sketch['N'], 5}, sketch['L'], job), 4);
  site.Apply({Obstacle{"gate", sketch.CellOf('x')}});
  EXPECT_EQ(Hearing(site.navigator()).Heard({sketch['N'], 5}, sketch['L'], job), std::nullopt);
}

TEST(Hearing, ANoiseLeavesTheObstacleThatItIsMadeIn) {
  const Sketch sketch("....... ....... ..N..xL ....... .......");
  Site site(sketch.board.MakeWorld());
  Job job;
  site.Apply({Obstacle{"engine", Zone::Around({{0, 0}, {5, 5}})}});
  EXPECT_EQ(Hearing(site.navigator()).Heard({sketch['N'], 5}, sketch['L'], job), 4);
  site.Apply({Obstacle{"screen", Zone::Around({{5, 0}, {6, 5}})}});
  EXPECT_EQ(Hearing(site.navigator()).Heard({sketch['N'], 5}, sketch['L'], job), std::nullopt);
}

// Rooms that fill a board's free cells, with no loop among them, sound as the board does.
TEST(Hearing, InRoomsGoesFromPointToPointThroughTheOpenSides) {
  const oracle::Board board = Sketch("....... .#.#.#. .#.#.#. ##.###. ...#... ####.##").board;
  GraphMap map;
  const auto add = [&](Point low, Point high) {
    map.rooms.push_back({{std::to_string(map.rooms.size())},
                         {low, high},
                         kLeftSide | kRightSide | kDownSide | kUpSide});
  };
  add({0, 0}, {7, 1});
  for (int i = 7; i < 42; ++i) {
    const Point low = {i % 7 * 1., std::floor(i / 7.)};
    if (board.costs[i] > 0) add(low, low + Point{1, 1});
  }
  const Site site(MakeGraphWorld(map).value());
  const Hearing hearing(site.navigator());
  std::mt19937 random(6);
  std::vector<Point> places;
  while (places.size() < 40) places.push_back(board.RandomPlace(random, .01).value());
  const std::vector<std::vector<double>> lengths = board.SmoothCosts(places, 1e-5);
  Job job;
  for (size_t from = 0; from < places.size(); ++from) {
    for (size_t to = 0; to < places.size(); ++to) {
      ASSERT_NEAR(hearing.Heard({places[from], 7.77}, places[to], job).value_or(-1),
                  lengths[from][to] <= 7.77 ? lengths[from][to] : -1, 1e-2);
    }
  }
}

TEST(Hearing, OnAGraphGoesAlongEdgesEitherWayByTheirLength) {
  std::mt19937 random(5);
  oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 60);
  const Site site(graph.MakeWorld());
  for (auto& edge : graph.edges) edge = {edge.from, edge.to};
  for (auto& node : graph.nodes) node.muddy = false;
  const std::vector<double> lengths = oracle::Dijkstra(graph.Arcs(), 0);
  const Hearing hearing(site.navigator());
  Job job;
  for (size_t i = 0; i < lengths.size(); ++i) {
    const std::optional<double> heard =
        hearing.Heard({graph.nodes[0].position, 22}, graph.nodes[i].position, job);
    EXPECT_NEAR(heard.value_or(-1), lengths[i] <= 22 ? lengths[i] : -1, 1e-4);
  }
}

}  // namespace
}  // namespace wend
