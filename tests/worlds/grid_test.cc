// Grid worlds and their spaces, against a plain board.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>
#include <vector>

#include "runtime/shared_map.h"
#include "tests/oracles/board.h"

namespace wend {
namespace {

using oracle::Board;

std::shared_ptr<const World> OpenField(int side) {
  return Board{side, side, std::vector<int>(static_cast<size_t>(side) * side, 1)}.MakeWorld();
}

std::shared_ptr<const World> After(const World& world, const std::vector<Edit>& edits) {
  return world.Edited(edits).value();
}

TEST(GridWorld, AShapeCoversTheCellsWhoseInsideItOverlaps) {
  const auto field = OpenField(70);
  const auto covered = [&](const Zone& zone) {
    return field->walkable_area() - After(*field, {Obstacle{"it", zone}})->walkable_area();
  };
  EXPECT_EQ(covered(Zone::Around({{62, 62}, {66, 65}})), 12);
  EXPECT_EQ(covered(Zone::Around({{.3F / .1F, 1.9}, {4, 2.1}})), 2);
  EXPECT_EQ(covered(Zone::Around({{2.5, 1}, {2.5, 4}})), 3);
  EXPECT_EQ(covered(Zone::Around({{-1e30, -1e30}, {1e30, 1}})), 70);
  EXPECT_EQ(covered(*Zone::FromCircle({10, 10}, 1)), 4);
  EXPECT_EQ(covered(*Zone::FromCircle({10.5, 10.5}, .7)), 5);
  EXPECT_EQ(covered(*Zone::FromPolygon(std::vector<Point>{{0, 0}, {3, 0}, {0, 3}})), 6);
}

TEST(GridWorld, RemovingAnObstacleLeavesWhatIsUnderAndBesideIt) {
  const auto field = OpenField(8);
  const auto both = After(*field, {Obstacle{"a", Zone::Around({{0, 0}, {3, 1}})},
                                   Obstacle{"b", Zone::Around({{2, 0}, {4, 1}})},
                                   Paint{Zone::Around({{0, 0}, {1, 1}}), "wall"}});
  EXPECT_EQ(After(*both, {RemoveObstacle{"a"}})->walkable_area(), 64 - 3);
  EXPECT_EQ(both->walkable_area(), 64 - 4);
  EXPECT_EQ(field->walkable_area(), 64);
}

TEST(GridWorld, ABadEditIsNamed) {
  const std::vector<Edit> edits = {RemoveLink{"absent"},
                                   Paint{Zone::Around({{0, 0}, {1, 1}}), "lava"}};
  EXPECT_THAT(std::string(OpenField(2)->Edited(edits).status().message()),
              testing::AllOf(testing::HasSubstr("edit 1"), testing::HasSubstr("lava")));
}

TEST(GridSpace, StandsAndWalksAsTheBodyFitsThroughEdits) {
  std::mt19937 random(3);
  for (const double radius : {0., .2, .5, .75, 1., 2.5}) {
    Board board = Board::Random(random, 80, 70);
    std::shared_ptr<const World> world = board.MakeWorld();
    std::shared_ptr<const Space> space;
    for (int trial = 0; trial < 200; ++trial) {
      if (trial % 20 == 0) {
        const Point low = {56. + random() % 12, 56. + random() % 12};
        const int cost = trial % 40 == 0 ? 1 : 0;
        board.Fill(static_cast<int>(low.x), static_cast<int>(low.y), 6, 6, cost);
        world = After(
            *world, {Paint{Zone::Around({low, low + Point{6, 6}}), cost == 0 ? "wall" : "ground"}});
        space = world->MakeSpace({.radius = radius}, space.get());
      }
      const Point from = {50 + random() % 120 / 4., 40 + random() % 120 / 4.};
      const Point to = from + Point{random() % 80 / 4. - 10, random() % 80 / 4. - 10};
      const std::optional<Spot> spot = space->Stand(from);
      // A point is also allowed to touch a wall.
      if (radius > 0 || board.IsClear(from, from, 0)) {
        ASSERT_EQ(spot.has_value(), board.IsClear(from, from, radius));
      }
      if (!spot) continue;
      const Stride stride = space->Walk(*spot, to);
      ASSERT_TRUE(board.IsClear(from, stride.end.point, radius, 3e-4));
      if (radius > 0 || board.IsClear(from, to, 0)) {
        ASSERT_EQ(stride.arrived, board.IsClear(from, to, radius));
      }
    }
  }
}

TEST(GridSpace, APointGrazesAWallButDoesNotPassBetweenTwo) {
  const Board board = {3, 3, {1, 0, 1, 0, 1, 1, 0, 0, 1}};
  const auto space = board.MakeWorld()->MakeSpace({}, nullptr);
  const auto arrives = [&](Point from, Point to) {
    return space->Walk(space->Stand(from).value(), to).arrived;
  };
  EXPECT_TRUE(arrives({1.5, 1.5}, {2.5, .5}));
  EXPECT_TRUE(arrives({2, 0}, {2, 3}));
  EXPECT_FALSE(arrives({.5, .5}, {1.5, 1.5}));
  EXPECT_FALSE(arrives({2.5, 2}, {0, 2}));
}

TEST(SharedMap, ActsAsAMapAndLeavesItsCopiesAlone) {
  std::mt19937 random(4);
  SharedMap<int> map;
  std::map<std::string, int> model;
  std::vector<std::pair<SharedMap<int>, std::map<std::string, int>>> kept;
  for (int step = 0; step < 3000; ++step) {
    const std::string name = std::to_string(random() % 400);
    const bool erase = random() % 3 == 0;
    map.Set(name, erase ? nullptr : std::make_shared<int>(step));
    model[name] = step;
    if (erase) model.erase(name);
    if (step % 300 == 0) kept.emplace_back(map, model);
  }
  for (const auto& [then, expected] : kept) {
    size_t visited = 0;
    then.ForEach([&](const auto&) { ++visited; });
    EXPECT_EQ(visited, expected.size());
    EXPECT_EQ(then.size(), expected.size());
    for (const auto& [name, value] : expected) ASSERT_EQ(*then.Find(name), value);
  }
}

}  // namespace
}  // namespace wend
