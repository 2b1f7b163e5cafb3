#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/mesh/mesh_fixture.h"

namespace wend {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

MATCHER_P3(IsAt, x, y, z, "") {
  *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
  return Distance3d(arg, {1. * x, 1. * y, 1. * z}) < 1e-3;
}

MATCHER_P(Costs, cost, "") {
  *result_listener << "outcome " << static_cast<int>(arg.outcome) << ", cost " << arg.cost;
  return arg.outcome == Outcome::kFound && std::abs(arg.cost - cost) < 1e-3;
}

MeshMap TwoFloors() { return {.faces = {Slab(0, 0, 10, 10), Slab(0, 0, 10, 10, 4)}}; }

// Two rooms, with a door 1 wide at x = 3.5 and one 2 wide at x = 8.
MeshMap TwoDoors() {
  return {.faces = {Slab(0, 0, 10, 3), Slab(3, 3, 4, 4), Slab(7, 3, 9, 4), Slab(0, 4, 10, 7)}};
}

TEST(MeshSeams, CloseAcrossAFewFloatStepsAndNoMore) {
  const auto across = [](double gap) {
    const TestWorld world(
        MeshMap{.faces = {Slab(5000, 0, 5010, 10), Slab(5010 + gap, 2, 5020, 8)}});
    return world.Find({5005, 5}, {5015, 5}).outcome;
  };
  EXPECT_EQ(across(0.001), Outcome::kFound);
  EXPECT_EQ(across(-0.001), Outcome::kFound);
  EXPECT_EQ(across(0.01), Outcome::kNoPath);
}

TEST(MeshSeams, AnUprightFaceJoinsTheTreadsOfAStair) {
  MeshMap map = {.faces = {Slab(0, 0, 2, 2), Slab(2, 0, 4, 2, 0.3)}};
  EXPECT_EQ(TestWorld(map).Find({1, 1}, {3, 1, 0.3}).outcome, Outcome::kNoPath);
  map.faces.push_back(Ramp(2, 0, 2, 2, 0, 0.3));
  EXPECT_THAT(TestWorld(map).Find({1, 1}, {3, 1, 0.3}), Costs(2));
}

TEST(MeshSeams, ConcaveAndRepeatedFacesAreTakenAsMeant) {
  const MeshFace ell = {.corners = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}};
  const TestWorld world(MeshMap{.faces = {ell, ell}});
  EXPECT_EQ(world.world().walkable_area(), 7);
  EXPECT_THAT(world.Find({4, 0}, {0, 4}), Costs(2 * std::hypot(3, 1)));
}

TEST(MeshSeams, OfThreeFacesJoinTheFlattestInAnyOrder) {
  MeshMap map = {.faces = {Slab(0, 0, 2, 2), Slab(2, 0, 9, 2), Ramp(2, 0, 9, 2, 0, 5)}};
  for (int turn = 0; turn < 3; ++turn) {
    std::ranges::rotate(map.faces, map.faces.begin() + 1);
    EXPECT_THAT(TestWorld(map).Find({1, 1}, {8, 1}), Costs(7));
  }
}

TEST(MeshPaths, TurnRoundTheFootOfARampThatRunsBesideTheFloor) {
  const MeshMap map = {.faces = {Slab(0, 0, 2, 4), Slab(2, 0, 10, 2), Ramp(2, 2, 10, 4, 0, 4)}};
  for (const auto indexes : {TestWorld::Indexes::kNone, TestWorld::Indexes::kBuilt}) {
    const TestWorld world(map, indexes);
    EXPECT_THAT(world.Find({8, 1, 0}, {8, 3, 3}), Costs(2 * std::hypot(6, 1)));
    const Path round = world.Find({8, 1.5, 0}, {8, 2.5, 3}, {.radius = .5});
    EXPECT_NEAR(round.cost, 12 + std::numbers::pi / 2, .02);
  }
}

TEST(MeshPaths, FollowTheGroundUnlessOnlyCornersAreWanted) {
  const TestWorld world(MeshMap{
      .faces = {Slab(0, 0, 2, 2), Slab(2, 0, 4, 2), Ramp(4, 0, 6, 2, 0, 1), Slab(6, 0, 8, 2, 1)}});
  PathQuery query = {.start = {1, 1, 0}, .goal = {7, 1, 1}};
  const Path path = world.Find(query);
  EXPECT_THAT(path.line.points,
              ElementsAre(IsAt(1, 1, 0), IsAt(4, 1, 0), IsAt(6, 1, 1), IsAt(7, 1, 1)));
  EXPECT_THAT(path.line.costs,
              ElementsAre(0, DoubleNear(3, 1e-6), DoubleNear(5, 1e-6), DoubleNear(6, 1e-6)));
  query.corners_only = true;
  EXPECT_THAT(world.Find(query).line.points, ElementsAre(IsAt(1, 1, 0), IsAt(7, 1, 1)));
  query.kind = PathKind::kSteps;
  EXPECT_THAT(
      world.Find(query).line.points,
      ElementsAre(IsAt(1, 1, 0), IsAt(2, 1, 0), IsAt(4, 1, 0), IsAt(6, 1, 1), IsAt(7, 1, 1)));
}

TEST(MeshPaths, TakeHeightsFromTheDetail) {
  MeshFace hill = Slab(0, 0, 4, 4);
  for (int i = 0; i < 4; ++i)
    hill.detail.push_back({hill.corners[i], hill.corners[(i + 1) % 4], Point{2, 2, 1}});
  EXPECT_THAT(TestWorld(MeshMap{.faces = {hill}}).Find({0, 2}, {4, 2}).line.points,
              ElementsAre(IsAt(0, 2, 0), IsAt(2, 2, 1), IsAt(4, 2, 0)));
}

TEST(MeshPaths, FollowTheDetailAlongAnEdgeEitherWay) {
  MeshFace bank = Slab(0, 0, 4, 4);
  const Point top = {2, 1e-7, 1};
  for (int i = 1; i < 4; ++i)
    bank.detail.push_back({bank.corners[i], bank.corners[(i + 1) % 4], top});
  const TestWorld world(MeshMap{.faces = {bank}});
  EXPECT_THAT(world.Find({0, 0}, {4, 0}).line.points,
              ElementsAre(IsAt(0, 0, 0), IsAt(2, 0, 1), IsAt(4, 0, 0)));
  EXPECT_THAT(world.Find({4, 0}, {0, 0}).line.points,
              ElementsAre(IsAt(4, 0, 0), IsAt(2, 0, 1), IsAt(0, 0, 0)));
}

TEST(MeshPaths, ChangeFloorsByLinks) {
  MeshMap map = TwoFloors();
  map.links.push_back({.id = "ladder", .start = {5, 5, 0}, .end = {5, 5, 4}, .one_way = true});
  TestWorld world(map);
  EXPECT_THAT(world.Find({1, 5, 0}, {1, 5, 4}), Costs(12));
  EXPECT_EQ(world.Find({1, 5, 4}, {1, 5, 0}).outcome, Outcome::kNoPath);
  world.Apply({Crate("on its foot", {4, 4, 0}, {6, 6, 1})});
  EXPECT_EQ(world.Find({1, 5, 0}, {1, 5, 4}).outcome, Outcome::kNoPath);
}

TEST(MeshEnds, PickTheirFloorFirst) {
  const TestWorld world(MeshMap{.faces = {Slab(0, 0, 10, 10), Slab(0, 0, 4, 10, 3)}});
  const auto snapped = [&](Point point) { return world.Find(point, point).line.points; };
  EXPECT_THAT(snapped({2, 5, 1.4}), ElementsAre(IsAt(2, 5, 0)));
  EXPECT_THAT(snapped({2, 5, 1.6}), ElementsAre(IsAt(2, 5, 3)));
  EXPECT_THAT(snapped({4.5, 5, 3}), ElementsAre(IsAt(4, 5, 3)));
  EXPECT_THAT(snapped({8, 5, 3}), ElementsAre(IsAt(8, 5, 0)));
  EXPECT_THAT(snapped({11, 5, 1.5}), ElementsAre(IsAt(10, 5, 0)));
  EXPECT_EQ(world.Find({8, 5, 5}, {8, 5, 0}).outcome, Outcome::kStartBlocked);
  EXPECT_EQ(world.Find({8, 5, 0}, {12.5, 5, 0}).outcome, Outcome::kGoalBlocked);
}

TEST(MeshEnds, JustOffALowPlatformGoOntoIt) {
  for (const double height : {.6, 1., 2.}) {
    const TestWorld world(MeshMap{.faces = {Slab(0, 0, 10, 10), Slab(0, 0, 4, 10, height)}});
    EXPECT_THAT(world.Find({4.01, 5, height}, {1, 5, height}), Costs(3));
  }
}

TEST(MeshEnds, InAnObstacleStayOnTheirFloor) {
  TestWorld world(MeshMap{.faces = {Slab(0, 0, 10, 10), Slab(0, 0, 10, 10, 2)}});
  world.Apply({Crate("crate", {3, 3, 0}, {7, 7, 1})});
  EXPECT_THAT(world.Find({4.8, 5, 0}, {3, 5, 0}).line.points, ElementsAre(IsAt(3, 5, 0)));
}

TEST(MeshEnds, OutOfReachGiveThePathToTheNearestPlace) {
  const Path path =
      TestWorld(TwoFloors()).Find({.start = {1, 1, 0}, .goal = {7, 8, 4}, .allow_partial = true});
  EXPECT_EQ(path.outcome, Outcome::kPartial);
  EXPECT_THAT(path.line.points.back(), IsAt(7, 8, 0));
}

TEST(MeshEdits, CutOnlyTheFloorsThatTheyTouch) {
  TestWorld world(TwoFloors());
  world.Apply({Crate("crate", {4, 4, -.5}, {6, 6, 1})});
  EXPECT_THAT(world.Find({1, 5, 0}, {9, 5, 0}), Costs(2 + 2 * std::hypot(3, 1)));
  EXPECT_THAT(world.Find({1, 5, 4}, {9, 5, 4}), Costs(8));
  EXPECT_THAT(world.Find({.start = {1, 5, 0}, .goal_obstacle = "crate"}), Costs(3));
  world.Apply({RemoveObstacle{"crate"}});
  EXPECT_THAT(world.Find({1, 5, 0}, {9, 5, 0}), Costs(8));
}

TEST(MeshEdits, CutOnlyThePartOfARampWithinTheirHeights) {
  TestWorld world(MeshMap{.faces = {Ramp(0, 0, 10, 5, 0, 5), Ramp(0, 5, 10, 10, 0, 5)}});
  world.Apply({Crate("beam", {0, 2, 2}, {10, 8, 3})});  // It meets the ramp from x = 4 to 6.
  EXPECT_THAT(world.Find({0, 5, 0}, {10, 5, 5}), Costs(12));
  EXPECT_THAT(world.Find({3, 1, 1.5}, {3, 9, 1.5}), Costs(8));
}

TEST(MeshEdits, LeaveNoCrackWhereTheyAreFlush) {
  TestWorld world(TwoFloors());
  world.Apply({Crate("a", {4, 0, 0}, {5, 3, 1}), Crate("b", {4, 3, 0}, {5, 6, 1}),
               Crate("c", {5, 6, 0}, {6, 10, 1}), Crate("door", {5, 0, 4}, {5, 10, 6})});
  EXPECT_EQ(world.Find({1, 3, 0}, {9, 3, 0}).outcome, Outcome::kNoPath);
  EXPECT_EQ(world.Find({1, 3, 4}, {9, 3, 4}).outcome, Outcome::kNoPath);
}

TEST(MeshEdits, LeaveNoGapWhereTheyTouchACorner) {
  const MeshMap holed = {
      .faces = {Slab(0, 0, 12, 5), Slab(0, 5, 5, 6), Slab(6, 5, 12, 6), Slab(0, 6, 12, 12)}};
  const Point west = {3, 6};
  const Point east = {11, 5.5};
  const double round_the_hole = Distance(west, {5, 5}) + 1 + Distance({6, 5}, east);
  for (const auto indexes : {TestWorld::Indexes::kNone, TestWorld::Indexes::kBuilt}) {
    TestWorld world(holed, indexes);
    EXPECT_THAT(world.Find(west, east), Costs(3 + Distance({6, 6}, east)));
    world.Apply({Crate("crate", {6, 6, -1}, {8, 8, 1})});
    EXPECT_THAT(world.Find(west, east), Costs(round_the_hole));
    EXPECT_THAT(world.Find(east, west), Costs(round_the_hole));
    EXPECT_THAT(world.Find(west, {6, 6}), Costs(3));
    EXPECT_THAT(world.Find(east, {6, 6}), Costs(Distance({6, 6}, east)));
    EXPECT_THAT(world.Find({6, 6}, {3, 3}), Costs(1 + Distance({5, 6}, {3, 3})));
    EXPECT_THAT(world.Find({6, 6}, {5.5, 3}), Costs(1 + Distance({6, 5}, {5.5, 3})));
  }
}

TEST(MeshEnds, WhereHolesTouchAreOnBothSidesAfterAnEditToo) {
  TestWorld world(MeshMap{.faces = {Slab(0, 0, 12, 5), Slab(0, 5, 5, 6), Slab(6, 5, 12, 6),
                                    Slab(0, 6, 6, 7), Slab(7, 6, 12, 7), Slab(0, 7, 12, 12)}},
                  TestWorld::Indexes::kBuilt);
  for (int version = 0; version < 2; ++version) {
    for (const Point far : {Point{3, 10}, Point{9, 2}}) {
      EXPECT_THAT(world.Find({6, 6}, far), Costs(5));
      EXPECT_THAT(world.Find(far, {6, 6}), Costs(5));
    }
    world.Apply({Crate("crate", {0, 0, -1}, {1, 1, 1})});
  }
}

TEST(MeshEnds, WhereThreeFloorsTouchAreOnEach) {
  const auto wedge = [](Point a, Point b) { return MeshFace{.corners = {{}, a, b}}; };
  const TestWorld world(
      MeshMap{.faces = {wedge({4, -1}, {4, 1}), wedge({1, 4}, {-1, 4}), wedge({-4, 1}, {-4, -1})}});
  for (const Point goal : {Point{3, 0}, Point{0, 3}, Point{-3, 0}})
    EXPECT_THAT(world.Find({0, 0}, goal), Costs(3));
  EXPECT_EQ(world.Find({3, 0}, {0, 3}).outcome, Outcome::kNoPath);
}

TEST(MeshEnds, OnAVertexAreNotOnALedgeAboveIt) {
  const TestWorld world(MeshMap{.faces = {Slab(0, 0, 4, 4), Slab(4, 0, 8, 4, .1)}});
  EXPECT_EQ(world.Find({4, 0, 0}, {7, 2, .1}).outcome, Outcome::kNoPath);
  EXPECT_EQ(world.Find({1, 1, 0}, {4, 4, .1}).outcome, Outcome::kNoPath);
}

TEST(MeshEdits, PaintOpensWhatPaintClosed) {
  TestWorld world(TwoFloors());
  world.Apply({Paint{Zone::Around({{4, -1e30, -1}, {6, 1e30, 1}}), "wall"}});
  EXPECT_EQ(world.Find({1, 5}, {9, 5}).outcome, Outcome::kNoPath);
  world.Apply({Paint{Zone::Around({{3, 6, -1}, {7, 7, 1}}), "ground"}});
  EXPECT_THAT(world.Find({1, 5}, {9, 5}), Costs(2 + 2 * std::hypot(3, 1)));
}

TEST(MeshEdits, ACircleIsKeptClearOfWithinAHundredth) {
  TestWorld world(TwoFloors());
  world.Apply({Obstacle{"well", Zone::FromCircle({5, 5}, 2).value()}});
  const double exact = 2 * std::sqrt(12) + 2 * std::numbers::pi / 3;
  EXPECT_THAT(world.Find({1, 5}, {9, 5}).cost, DoubleNear(exact * 1.002, exact * .002));
}

TEST(MeshBodies, TakeTheDoorThatTheyFit) {
  const TestWorld world(TwoDoors());
  const auto through = [&](double radius) {
    return world.Find({3.5, 1.5}, {3.5, 5.5}, {.radius = radius});
  };
  EXPECT_THAT(through(0), Costs(4));
  EXPECT_THAT(through(.5), Costs(4));
  EXPECT_GT(through(.51).cost, 9);
  EXPECT_EQ(through(1).outcome, Outcome::kFound);
  EXPECT_EQ(through(1.01).outcome, Outcome::kNoPath);
  EXPECT_EQ(through(1e30).outcome, Outcome::kStartBlocked);
}

TEST(MeshBodies, KeepOnlyTheRadiusThatWasNotBaked) {
  MeshMap map = TwoDoors();
  map.baked_radius = .6;
  const TestWorld world(map);
  EXPECT_THAT(world.Find({3, 1}, {3, 6}, {.radius = .1}), Costs(5));
  EXPECT_THAT(world.Find({3.5, 1}, {3.5, 6}, {.radius = 1.1}), Costs(5));
  EXPECT_GT(world.Find({3.5, 1}, {3.5, 6}, {.radius = 1.2}).cost, 9);
}

TEST(MeshBodies, IgnoreTheEdgesOfOtherFloors) {
  // A ramp leads off the floor, and a bridge comes back over it.
  const TestWorld world(MeshMap{.faces = {Slab(0, 0, 10, 10), Ramp(10, 0, 12, 2, 0, 3),
                                          Slab(12, 0, 14, 6, 3), Slab(0, 4, 12, 6, 3)}});
  EXPECT_THAT(world.Find({5, 1, 0}, {5, 9, 0}, {.radius = .9}), Costs(8));
  EXPECT_EQ(world.Find({5, 5, 0}, {5, 5, 3}, {.radius = .9}).outcome, Outcome::kFound);
}

TEST(MeshCosts, BendAPathAsLightBends) {
  MeshMap map = {.faces = {Slab(0, 0, 20, 4), Slab(0, 4, 20, 8, 0, 2)}};
  ASSERT_EQ(map.areas.Define({"mud", 4. / 3}).value(), 2);
  // The sines of 4/5 and 3/5 meet Snell's law.
  const Path path = TestWorld(map).Find({1, 1}, {8, 8});
  EXPECT_THAT(path, Costs(5 + 5 * 4. / 3));
  EXPECT_EQ(path.line.points.size(), 3);
}

TEST(MeshCosts, SendAMoverRoundWhatIsDearOrAvoided) {
  TestWorld world(TwoFloors());
  world.Apply({Area{"mud", 1.1}, Paint{Zone::Around({{4, 3, -1}, {6, 6, 1}}), "mud"}});
  const double round = 2 + 2 * std::hypot(3, 1);
  EXPECT_THAT(world.Find({1, 5}, {9, 5}), Costs(8.2));
  EXPECT_THAT(world.Find({1, 5}, {9, 5}, {.area_costs = {{"mud", 10}}}), Costs(round));
  EXPECT_THAT(world.Find({1, 5}, {9, 5}, {.avoid_areas = {"mud"}}), Costs(round));
  EXPECT_THAT(world.Find({4.5, 5}, {1, 5}, {.avoid_areas = {"mud"}}), Costs(3.55));
  EXPECT_THAT(world.Find({1, 1}, {9, 2}), Costs(std::hypot(8, 1)));
}

TEST(MeshHeldRoute, AUnitThatHasFallenOffItsFloorGetsANewPath) {
  const TestWorld world(MeshMap{.faces = {Slab(0, 0, 10, 10), Ramp(10, 0, 20, 3, 0, 4),
                                          Slab(20, 0, 24, 10, 4), Slab(0, 3, 20, 10, 4)}});
  EXPECT_EQ(world.Find({.held_route = HeldRoute{{{2, 8, 4}, {8, 8, 4}}}}).outcome,
            Outcome::kStillClear);
  const Path fresh = world.Find({.held_route = HeldRoute{{{2, 8, 0}, {8, 8, 4}}}});
  EXPECT_EQ(fresh.outcome, Outcome::kFound);
  EXPECT_GT(fresh.cost, 30);
}

}  // namespace
}  // namespace wend
