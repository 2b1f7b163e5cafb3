#include <numbers>
#include <optional>
#include <random>

#include "routing/network/network.h"
#include "tests/routing/site.h"

namespace wend {
namespace {

TEST(Repair, GoesRoundAnObstacleInARoomWithOneCorner) {
  const Sketch map(R"(
    ...o....
    .G.o....
    ...o....
    ...o...S
    ...o.###
    ...o.###
    .....###
    .....###)");
  const Obstacle wall = {"wall", Zone::Around({{3, 0}, {4, 6}})};
  Site searched(map.board.MakeWorld(), Site::kNoIndex);
  Site indexed(map.board.MakeWorld(), Site::kIndexOnly);
  indexed.Settle(PathKind::kSmooth, {.radius = 0});
  searched.Apply({wall});
  indexed.Apply({wall});
  const PathQuery query = {map['S'], map['G']};
  EXPECT_THAT(indexed.Find(PathKind::kSmooth, query, {.radius = 0}),
              Costs(searched.Find(PathKind::kSmooth, query, {.radius = 0}).cost));
}

// The link's end snaps to the line of the obstacle's side, and lies a hair behind its corner.
TEST(Repair, GoesPastAnObstacleToALinkInLineWithIt) {
  const Sketch map(R"(
    ..........
    ..........
    ..........
    .oo.......
    .oo.......
    Soo.......
    #oo......G)");
  Site searched(map.board.MakeWorld(), Site::kNoIndex);
  Site indexed(map.board.MakeWorld(), Site::kIndexOnly);
  for (Site* site : {&searched, &indexed}) {
    site->Apply({Link{"chute", {.4, 2.4}, map['G'], 9.7}});
    site->Settle(PathKind::kSmooth);
    site->Apply({Obstacle{"wall", Zone::Around({{1, 3}, {3, 7}})}});
  }
  const PathQuery query = {map['S'], map['G']};
  EXPECT_THAT(indexed.Find(PathKind::kSmooth, query),
              Costs(searched.Find(PathKind::kSmooth, query).cost));
}

TEST(Openings, AllowForAnOldLinkOutOfNewGround) {
  const Sketch map(R"(
    S#A#..........
    .#.#..........
    .##...........
    .............G
    ............B.)");
  Site site(map.board.MakeWorld(), Site::kIndexOnly);
  site.Apply({Link{"chute", map['A'], map['B'], 0}});
  site = site.Copy({.repeatable = true});
  site.Apply({Paint{Zone::Around({{1, 0}, {3, 3}}), "ground"}});
  for (const PathKind kind : kBothKinds) {
    EXPECT_THAT(site.Find(kind, {map['S'], map['G']}), Costs(2 + std::numbers::sqrt2));
  }
}

// Going back by the twin link ties with going on. The dug corner has an odd number of mouths.
TEST(Openings, AreNotWalkedInCirclesByFreeLinks) {
  const Sketch map(R"(
    SA#BC#EF#HG#....
    ...........#....
    ###########....#)");
  oracle::Board board = map.board;
  for (const int x : {2, 5, 8}) board.Fill(x, 0, 1, 3, 0);
  for (const std::string ids : {"abcd", "dcba", "badc", "cdab"}) {
    Site site(board.MakeWorld(), Site::kIndexOnly, {.repeatable = true});
    site.Apply({Link{{ids[0]}, map['A'], map['B'], 0}, Link{{ids[1]}, map['A'], map['B'], 0},
                Link{{ids[2]}, map['C'], map['E'], 0}, Link{{ids[3]}, map['F'], map['H'], 0},
                Paint{Zone::Around({{15, 2}, {16, 3}}), "ground"}});
    EXPECT_THAT(site.Find(PathKind::kSteps, {map['S'], map['G']}), Costs(4));
  }
}

// In a large patch, the plane under a hub's distances can dip below zero.
TEST(Patches, FindAFreeLinkThatBeatsALineOfSight) {
  std::mt19937 random(1);
  oracle::Board board = oracle::Board::Random(random, 60, 20);
  board.Fill(0, 0, 60, 20, 1);
  const auto place = [&] { return board.RandomPlace(random, .3).value(); };
  for (int i = 0; i < 6; ++i) board.links.push_back({std::to_string(i), place(), place(), 0});
  Site site(board.MakeWorld(), Site::kIndexOnly);
  site.Apply({board.links.begin(), board.links.end()});
  site.Settle(PathKind::kSmooth, {.radius = .3});
  std::vector<Point> places(40);
  std::ranges::generate(places, place);
  const std::vector<std::vector<double>> costs = board.SmoothCosts(places, .3);
  for (size_t start = 0; start < places.size(); ++start) {
    for (size_t goal = 0; goal < places.size(); ++goal) {
      ASSERT_THAT(site.Find(PathKind::kSmooth, {places[start], places[goal]}, {.radius = .3}),
                  Costs(costs[start][goal]));
    }
  }
}

// The board is wider than a word of cells.
TEST(Ties, AreFoundWheneverTheStepsCanBeReordered) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  int found = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const bool four_way = trial % 3 == 0;
    oracle::Board board = oracle::Board::Random(random, 150, 40);
    board.Fill(0, 0, 150, 40, 1);
    for (int i = 0; i < 40; ++i) board.Fill(below(147), below(37), 1 + below(3), 1 + below(3), 0);
    const Body body = {.radius = .5, .kind = PathKind::kSteps, .four_way = four_way};
    const Network network(board.MakeWorld(), body, nullptr);
    const Space& space = network.space();
    const Spot start = space.Stand(board.RandomCentre(random, 1).value()).value();
    const Spot goal = space.Stand(board.RandomCentre(random, 1).value()).value();
    const double open = space.Estimate(start.point, goal.point);
    const double cheapest = board.StepCosts(start.point, {{goal.point}}, 1, four_way).front();
    std::vector<NodeId> nodes;
    const bool tied = space.FindTie(start, nodes, goal, 0).has_value();
    ASSERT_EQ(tied, cheapest < open + 1e-6) << "trial " << trial;
    if (!tied) continue;
    ++found;
    ASSERT_NEAR(network.Follow(start, nodes, goal).cost, open, 1e-6) << "trial " << trial;
  }
  EXPECT_GT(found, 50);
}

TEST(Repair, IsExactWhenOnlyLandmarksGuideIt) {
  std::mt19937 random(1);
  oracle::Board board = oracle::Board::Random(random, 170, 100);
  std::optional<Site> site;
  for (size_t bytes = 2 << 20; !site || site->counters().landmark_builds == 0;
       bytes = bytes * 3 / 4) {
    ASSERT_GT(bytes, 0);
    site.emplace(board.MakeWorld(), Routing::Options{0, bytes});
    site->Settle(PathKind::kSteps);
  }
  for (int i = 0; i < 40; ++i) {
    const int x = static_cast<int>(random() % 160);
    const int y = static_cast<int>(random() % 90);
    board.Fill(x, y, 2, 9, 0);
    site->Apply({Obstacle{std::to_string(i), Zone::Around({{1. * x, 1. * y}, {x + 2., y + 9.}})}});
  }
  std::vector<Point> places(12);
  std::ranges::generate(places, [&] { return board.RandomCentre(random, 1).value_or(Point{}); });
  for (const Point start : places) {
    const std::vector<double> costs = board.StepCosts(start, places, 1, /*four_way=*/false);
    for (size_t goal = 0; goal < places.size(); ++goal) {
      ASSERT_THAT(site->Find(PathKind::kSteps, {start, places[goal]}), Costs(costs[goal]));
    }
  }
}

}  // namespace
}  // namespace wend
