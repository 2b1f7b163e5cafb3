#include "tactics/formation.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <ranges>

#include "tests/tactics/assignment_oracle.h"
#include "tests/tactics/drawn_ground.h"
#include "tests/tactics/two_storeys.h"

namespace wend {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

Formation Form(const DrawnGround& ground, const std::vector<Point>& units, FormationQuery query) {
  for (const Point position : units) query.units.push_back({position});
  Job job;
  return AssignFormation(*ground.navigator(), {}, query, job);
}

std::vector<Point> SlotsOf(const Formation& formation) {
  std::vector<Point> slots;
  for (const Placement& placement : formation.placements) {
    if (placement.outcome == Outcome::kFound) slots.push_back(placement.position);
  }
  return slots;
}

std::vector<Outcome> OutcomesOf(const Formation& formation) {
  return {std::from_range, std::views::transform(formation.placements, &Placement::outcome)};
}

MATCHER_P2(SlotAt, x, y, "") { return Distance(arg, {1.0 * x, 1.0 * y}) < 1e-3; }

TEST(Formation, LaysOutEachShapeRoundTheGoal) {
  const DrawnGround ground(DrawnGround::Open(20, 20));
  const auto slots = [&](Shape shape, size_t count) {
    return SlotsOf(Form(ground, std::vector<Point>(count, {1, 1}),
                        {.goal = {10, 10}, .shape = shape, .spacing = 2, .facing = Point{0, 3}}));
  };
  EXPECT_THAT(slots(Shape::kSquare, 4),
              UnorderedElementsAre(SlotAt(9, 9), SlotAt(11, 9), SlotAt(9, 11), SlotAt(11, 11)));
  EXPECT_THAT(slots(Shape::kLine, 3),
              UnorderedElementsAre(SlotAt(8, 10), SlotAt(10, 10), SlotAt(12, 10)));
  EXPECT_THAT(slots(Shape::kColumn, 3),
              UnorderedElementsAre(SlotAt(10, 8), SlotAt(10, 10), SlotAt(10, 12)));
  EXPECT_THAT(slots(Shape::kWedge, 3),
              UnorderedElementsAre(SlotAt(10, 11), SlotAt(9, 9), SlotAt(11, 9)));
  const std::vector<Point> ring = slots(Shape::kCircle, 6);
  EXPECT_NEAR(NarrowestGap(ring), 2, 1e-9);
  for (const Point slot : ring) EXPECT_NEAR(Distance(slot, {10, 10}), 2, 1e-9);
  EXPECT_THAT(slots(Shape::kCircle, 1), ElementsAre(SlotAt(10, 10)));
}

TEST(Formation, TurnsOwnOffsetsAndLeavesTheFarthestUnitOut) {
  const DrawnGround ground(DrawnGround::Open(20, 20));
  const Formation formation = Form(ground, {{10, 18}, {1, 1}, {5, 10}},
                                   {.goal = {10, 10},
                                    .shape = Shape::kCustom,
                                    .offsets = {{3, 0}, {0, 2}},
                                    .facing = Point{0, 1}});
  EXPECT_THAT(SlotsOf(formation), ElementsAre(SlotAt(10, 13), SlotAt(8, 10)));
  EXPECT_EQ(formation.placements[1].outcome, Outcome::kNoRoom);
}

TEST(Formation, FacesTheWayThatTheGroupArrives) {
  const DrawnGround ground(R"(
    uuu......
    ########.
    ########.
    ########G)");
  EXPECT_THAT(Form(ground, ground.All('u'), {.goal = ground['G']}).facing, SlotAt(0, 1));
  EXPECT_THAT(Form(ground, ground.All('u'), {.goal = {7, 0.5}}).facing, SlotAt(1, 0));
}

TEST(Formation, APillarMovesOnlyTheSlotThatItCovers) {
  const DrawnGround ground(R"(
    uuuuu..
    .......
    ...G#..
    .......)");
  const Formation formation =
      Form(ground, ground.All('u'),
           {.goal = ground['G'], .shape = Shape::kLine, .spacing = 1, .facing = Point{0, 1}});
  for (const Placement& placement : formation.placements) {
    EXPECT_EQ(placement.moved, placement.position.y != 2.5);
  }
  const auto moved = std::ranges::find(formation.placements, true, &Placement::moved);
  EXPECT_EQ(std::ranges::count(formation.placements, true, &Placement::moved), 1);
  EXPECT_NEAR(Distance(moved->position, {4.5, 2.5}), 1, 1e-3);
}

TEST(Formation, StaysOnTheGoalsSideOfAWallWithADoorInIt) {
  const DrawnGround ground(R"(
    ....#....
    ...G#....
    ....#....
    ....#uuuu
    ....#uuuu
    ....#u...
    .........)");
  const std::vector<Point> slots = SlotsOf(
      Form(ground, ground.All('u'),
           {.goal = ground['G'], .shape = Shape::kLine, .spacing = 1, .facing = Point{0, 1}}));
  EXPECT_EQ(slots.size(), 9);
  EXPECT_THAT(slots, Each(Field(&Point::x, testing::Le(3.51))));
}

TEST(Formation, ALargeOneFillsItsYardAndThenFansOutOfTheGate) {
  std::string drawing = DrawnGround::Open(60, 40);
  for (int y = 0; y < 40; ++y) {
    if (y != 19 && y != 20) drawing[y * 61 + 4] = '#';
  }
  const DrawnGround ground(drawing);
  const Point goal = {2, 20};
  const std::vector<Point> slots =
      SlotsOf(Form(ground, std::vector<Point>(400, goal), {.goal = goal, .spacing = 1}));
  ASSERT_EQ(slots.size(), 400);
  EXPECT_GE(NarrowestGap(slots), 0.998);
  EXPECT_GE(std::ranges::count_if(slots, [](Point slot) { return slot.x < 4; }), 100);
  for (const Point slot : slots)
    EXPECT_LT(ground.SmoothPath(goal, slot).cost, Distance(goal, slot) + 3);
}

TEST(Formation, OverflowsRoundCornersAndThenHasNoRoom) {
  const DrawnGround ground(R"(
    G...#.
    ###.#.
    ....#.)");
  const Formation formation =
      Form(ground, std::vector<Point>(11, ground['G']), {.goal = ground['G'], .spacing = 1});
  const std::vector<Outcome> outcomes = OutcomesOf(formation);
  EXPECT_GE(SlotsOf(formation).size(), 7);
  EXPECT_EQ(std::ranges::count(outcomes, Outcome::kNoRoom), 11 - SlotsOf(formation).size());
  EXPECT_THAT(SlotsOf(formation), Each(Field(&Point::x, testing::Le(3.51))));
  EXPECT_GE(NarrowestGap(SlotsOf(formation)), 0.998);
}

TEST(Formation, SaysWhyEachUnitCannotCome) {
  const DrawnGround ground(R"(
    a..#b#####
    .G.#######
    ...#######)");
  FormationQuery query = {.goal = ground['G']};
  query.units = {
      {ground['a']}, {ground['b']}, {{8.5, 1.5}}, {{NAN, 0}}, {ground['a'], Mover{.radius = -1}}};
  EXPECT_THAT(OutcomesOf(Form(ground, {}, query)),
              ElementsAre(Outcome::kFound, Outcome::kNoPath, Outcome::kStartBlocked,
                          Outcome::kInvalid, Outcome::kInvalid));
  EXPECT_THAT(Form(ground, {}, query).placements[4].error, HasSubstr("radius"));
  EXPECT_THAT(OutcomesOf(Form(ground, {ground['a']}, {.goal = {8.5, 1.5}})),
              ElementsAre(Outcome::kGoalBlocked));
}

TEST(Formation, AGoalInAWallGoesToTheUnitsSide) {
  const DrawnGround ground("a.#.b");
  EXPECT_THAT(SlotsOf(Form(ground, {ground['a']}, {.goal = {2.5, 0.5}})),
              ElementsAre(SlotAt(1.5, 0.5)));
  EXPECT_THAT(SlotsOf(Form(ground, {ground['b']}, {.goal = {2.5, 0.5}})),
              ElementsAre(SlotAt(3.5, 0.5)));
}

TEST(Formation, RefusesAMalformedQuery) {
  const DrawnGround ground("a.G");
  const auto error = [&](const FormationQuery& query) {
    return Form(ground, {ground['a']}, query).error;
  };
  EXPECT_THAT(error({.goal = {NAN, 0}}), HasSubstr("goal"));
  EXPECT_THAT(error({.spacing = -1}), HasSubstr("spacing"));
  EXPECT_THAT(error({.facing = Point{}}), HasSubstr("facing"));
  EXPECT_THAT(error({.snap_distance = NAN}), HasSubstr("snap_distance"));
  EXPECT_THAT(error({.shape = Shape::kCustom}), HasSubstr("offsets"));
  EXPECT_THAT(error({.shape = Shape::kCustom, .offsets = {{kInfinity, 0}}}), HasSubstr("finite"));
  FormationQuery motley;
  for (size_t i = 0; i < kMostDistinctMovers; ++i) {
    motley.units.push_back({ground['a'], Mover{.radius = 0.001 * i}});
  }
  EXPECT_THAT(error(motley), HasSubstr("different movers"));
}

TEST(Formation, CopesWithSpacingOfAnySize) {
  const DrawnGround ground("uuu.. ..... ...#G");
  const auto placed = [&](double spacing) {
    return SlotsOf(Form(ground, ground.All('u'), {.goal = ground['G'], .spacing = spacing})).size();
  };
  EXPECT_EQ(placed(1e-6), 3);
  EXPECT_EQ(placed(1e9), 1);
}

TEST(Formation, TheClassicRuleFillsTheFarthestSlotFirst) {
  const DrawnGround ground("ab.....G.");
  FormationQuery query = {.goal = ground['G'], .shape = Shape::kColumn, .spacing = 2};
  const std::vector<Point> units = {ground['a'], ground['b']};
  query.rule = AssignmentRule::kFarthestFirst;
  EXPECT_THAT(SlotsOf(Form(ground, units, query)), ElementsAre(SlotAt(6.5, .5), SlotAt(8.5, .5)));

  // The far slot takes the unit that is nearest to it, whatever that costs the other.
  const DrawnGround field(DrawnGround::Open(20, 20));
  query = {.goal = {10, 10},
           .shape = Shape::kCustom,
           .offsets = {{4, 0}, {0, -4}},
           .facing = Point{1, 0},
           .rule = AssignmentRule::kFarthestFirst};
  EXPECT_THAT(SlotsOf(Form(field, {{10, 5}, {5, 12}}, query)),
              ElementsAre(SlotAt(14, 10), SlotAt(10, 6)));
  query.rule = AssignmentRule::kBest;
  EXPECT_THAT(SlotsOf(Form(field, {{10, 5}, {5, 12}}, query)),
              ElementsAre(SlotAt(10, 6), SlotAt(14, 10)));
}

TEST(Formation, ALargeGroupBehindAWallIsPlacedByItsWalk) {
  // The corridor doubles back, so the units that start farthest from the goal come out first.
  const std::string corridor(100, '.');
  const DrawnGround ground(corridor + " " + std::string(99, '#') + ". " + corridor);
  std::vector<Point> units;
  for (size_t i = 0; i <= kLargestWalkedGroup; ++i) units.push_back({i + 0.5, 0.5});
  const std::vector<Point> slots =
      SlotsOf(Form(ground, units, {.goal = {40, 2.5}, .shape = Shape::kColumn, .spacing = 1}));
  ASSERT_EQ(slots.size(), units.size());
  EXPECT_TRUE(std::ranges::is_sorted(slots, std::greater(), &Point::x));
}

TEST(Formation, OnAMeshStaysOnTheGoalsFloor) {
  const DrawnGround ground(TwoStoreys());
  for (const Point goal : {Point{9, 8, 4}, Point{9, 8, 0}}) {
    const Formation formation = Form(ground, std::vector<Point>(25, {22, 8}), {.goal = goal});
    EXPECT_EQ(SlotsOf(formation).size(), 25);
    // One may spill onto the head of the ramp, but none drops over the balcony's edge.
    EXPECT_THAT(SlotsOf(formation), Each(Field(&Point::z, testing::DoubleNear(goal.z, 1))));
    EXPECT_GE(NarrowestGap(SlotsOf(formation)), 0.998);
  }
}

TEST(Formation, OnARampFollowsTheGround) {
  const DrawnGround ground(TwoStoreys());
  const std::vector<Point> slots = SlotsOf(Form(ground, std::vector<Point>(16, {22, 8}),
                                                {.goal = {14, 1.5, 2.4}, .facing = Point{1, 0}}));
  EXPECT_EQ(slots.size(), 16);
  for (const Point slot : slots) EXPECT_NEAR(slot.z, (20 - slot.x) * 0.4, 0.01);
}

TEST(Formation, OnRandomMapsSlotsAreReachedKeptApartAndBestAssigned) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::string drawing = DrawnGround::Open(16, 16);
    for (char& cell : drawing) cell = cell == '.' && random() % 8 == 0 ? '#' : cell;
    const DrawnGround ground(drawing);
    const auto anywhere = [&] { return Point{random() % 160 / 10.0, random() % 160 / 10.0}; };
    FormationQuery query = {.goal = anywhere(),
                            .shape = static_cast<Shape>(random() % 5),
                            .spacing = 1 + random() % 20 / 10.0,
                            .rule = static_cast<AssignmentRule>(seed % 4 == 0),
                            .with_paths = true};
    for (size_t count = 2 + random() % 14; query.units.size() < count;) {
      const Unit unit = {anywhere(), Mover{.radius = random() % 3 == 0 ? 0.8 : 0.3}};
      const Path stands = ground.SmoothPath(unit.position, unit.position, *unit.mover);
      if (stands.outcome == Outcome::kFound) query.units.push_back(unit);
    }
    const Formation formation = Form(ground, {}, query);
    const std::vector<Point> slots = SlotsOf(formation);
    EXPECT_GE(NarrowestGap(slots), *query.spacing * 0.998);

    std::vector<std::vector<double>> costs;
    double total = 0;
    for (size_t i = 0; i < query.units.size(); ++i) {
      const Placement& placement = formation.placements[i];
      if (placement.outcome != Outcome::kFound && placement.outcome != Outcome::kNoRoom) continue;
      const auto squared_walk = [&](Point slot) {
        const Path path = ground.SmoothPath(query.units[i].position, slot, *query.units[i].mover);
        return path.outcome == Outcome::kFound ? path.cost * path.cost : 1e9;
      };
      std::ranges::transform(slots, std::back_inserter(costs.emplace_back()), squared_walk);
      if (placement.outcome != Outcome::kFound) continue;
      EXPECT_NEAR(std::pow(formation.paths[i].cost, 2), squared_walk(placement.position), 1e-3);
      total += squared_walk(placement.position);
    }
    if (query.rule != AssignmentRule::kBest) continue;
    const auto cost = [&](size_t unit, size_t slot) { return costs[unit][slot]; };
    EXPECT_NEAR(total, LeastTotalCost(costs.size(), slots.size(), cost), 0.01);
  }
}

}  // namespace
}  // namespace wend
