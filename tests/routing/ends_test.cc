// Snapping, outcomes and the options of a query.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "tests/routing/site.h"
#include "worlds/grid/grid_map.h"

namespace wend {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

// A sketch with a world. Each test runs for both kinds of path, with and without an index.
class Ends : public testing::TestWithParam<std::tuple<PathKind, bool>> {
 protected:
  void Draw(const std::string& rows) {
    map_.emplace(rows);
    site_.emplace(map_->board.MakeWorld(), indexed() ? Site::kEverything : Site::kNoIndex);
  }
  Point At(char mark) const { return (*map_)[mark]; }
  Path Find(const PathQuery& query, const Mover& mover = {}) {
    site_->Settle(kind(), mover);
    return site_->Find(kind(), query, mover);
  }
  void Apply(const Edit& edit) { site_->Apply({edit}); }
  void Block(const std::string& id, char mark) { Apply(Obstacle{id, map_->CellOf(mark)}); }
  static PathKind kind() { return std::get<0>(GetParam()); }
  static bool indexed() { return std::get<1>(GetParam()); }

 private:
  std::optional<Sketch> map_;
  std::optional<Site> site_;
};

TEST_P(Ends, NothingPassesBetweenWallsThatTouchAtACorner) {
  Draw("S.#  .#.  #.G");
  EXPECT_THAT(Find({At('S'), At('G')}, {.radius = 0}), Is(Outcome::kNoPath));
  Draw("S#..  #G..  ....");
  EXPECT_THAT(Find({At('S'), At('G')}, {.radius = 0}), Is(Outcome::kNoPath));
}

TEST_P(Ends, ABodyNeedsAGapAsWideAsItself) {
  Draw(".......  ...S...  .......  ###.###  .......  ...G...  .......");
  EXPECT_THAT(Find({At('S'), At('G')}, {.radius = .5}), Costs(4));
  EXPECT_THAT(Find({At('S'), At('G')}, {.radius = .6}), Is(Outcome::kNoPath));
  EXPECT_THAT(Find({At('S'), At('G')}, {.radius = 1e30}), Is(Outcome::kStartBlocked));
}

TEST_P(Ends, StartAndGoalMayBeOnePoint) {
  Draw(".S.");
  EXPECT_THAT(Find({At('S'), At('S')}).line.points, ElementsAre(At('S')));
}

TEST_P(Ends, AStartInAWallLeavesOnTheSideThatConnects) {
  Draw("A.#.B");
  const Point wall = {2.5, .5};
  EXPECT_THAT(Find({wall, At('A')}), AllOf(Costs(1), Field(&Path::start_moved, true)));
  EXPECT_THAT(Find({At('B'), wall}), AllOf(Costs(1), Field(&Path::goal_moved, true)));
  EXPECT_THAT(Find({.start = wall, .goal = wall, .snap_distance = 0}), Is(Outcome::kStartBlocked));
}

TEST_P(Ends, AnEndInTheOpenNeverMovesThroughAWall) {
  Draw("...#...  #S##.G.  ####...");
  EXPECT_THAT(Find({.start = At('S'), .goal = At('G'), .snap_distance = 9}, {.radius = 1.5}),
              Is(Outcome::kStartBlocked));
}

TEST_P(Ends, APartialPathEndsAtTheNearestPlaceThatCanBeReached) {
  Draw(".....  SE#..  .....");
  PathQuery query = {.start = At('S'), .goal = {2.5, 1.5}, .snap_distance = 0};
  EXPECT_THAT(Find(query), Is(Outcome::kGoalBlocked));
  query.allow_partial = true;
  EXPECT_THAT(Find(query), AllOf(Is(Outcome::kPartial), EndsAt(At('E'))));
  query.goal = {1e30, 1.5};
  EXPECT_THAT(Find(query), AllOf(Is(Outcome::kPartial), Field(&Path::cost, testing::Ge(4))));
}

TEST_P(Ends, MalformedQueriesSayWhy) {
  Draw("S.G");
  EXPECT_THAT(Find({{NAN, 0}, At('G')}).error, HasSubstr("start"));
  EXPECT_THAT(Find({At('S'), At('G')}, {.radius = -1}).error, HasSubstr("radius"));
  EXPECT_THAT(Find({At('S'), At('G')}, {.area_costs = {{"ground", 0}}}).error,
              HasSubstr("must cost"));
  EXPECT_THAT(Find({.start = At('S'), .goal_obstacle = "keep"}).error, HasSubstr("keep"));
}

TEST_P(Ends, TheNearestOfSeveralGoalsIsByWalking) {
  Draw("A#S...B  .#.####  ...####");
  const Path path = Find({.start = At('S'), .goals = {At('A'), At('B')}});
  EXPECT_THAT(path, AllOf(Costs(4), Field(&Path::goal_index, 1)));
}

TEST_P(Ends, ARangeReachesOverAWall) {
  Draw("S..E#.G");
  EXPECT_THAT(Find({.start = At('S'), .goal = At('G'), .goal_range = 3}),
              AllOf(Costs(3), EndsAt(At('E'))));
  EXPECT_THAT(Find({.start = At('E'), .goal = At('G'), .goal_range = 5}), Costs(0));
  EXPECT_THAT(Find({.start = At('S'), .goal = At('G'), .goal_range = 1}), Is(Outcome::kNoPath));
}

TEST_P(Ends, ARangeIsEnteredHeadOn) {
  Draw("S.......  ........  ........  ........  ......G.");
  const Path path = Find({.start = At('S'), .goal = At('G'), .goal_range = 2});
  EXPECT_THAT(path,
              Costs(kind() == PathKind::kSmooth ? std::hypot(6, 4) - 2 : 4 * std::numbers::sqrt2));
}

TEST_P(Ends, ACostLimitRefusesOrCuts) {
  Draw("S..#G  ##E#.  ##...");
  PathQuery query = {.start = At('S'), .goal = At('G'), .cost_limit = 3};
  EXPECT_THAT(Find(query), Is(Outcome::kOverLimit));
  query.allow_partial = true;
  EXPECT_THAT(Find(query), AllOf(Is(Outcome::kPartial), Costs(3), EndsAt(At('E'))));
  query.cost_limit = 8;
  EXPECT_THAT(Find(query), AllOf(Is(Outcome::kFound), Costs(8)));
}

TEST_P(Ends, AMoverWalksOutOfAnAreaThatItAvoids) {
  Draw("A.22222.G");
  const Mover dry = {.avoid_areas = {"2"}};
  EXPECT_THAT(Find({At('A'), At('G')}, dry), Is(Outcome::kNoPath));
  EXPECT_THAT(Find({{5.5, .5}, At('G')}, dry), AllOf(Costs(4.5), Field(&Path::start_moved, false)));
  EXPECT_THAT(Find({{3.5, .5}, At('G')}, dry), Is(Outcome::kNoPath));
  EXPECT_THAT(Find({{4.5, .5}, At('G')}, dry), Costs(6.5));
  EXPECT_THAT(Find({{4.5, .5}, At('A')}, dry), Costs(6.5));
}

TEST_P(Ends, AnObstacleCanBeTheGoalOrBeIgnored) {
  Draw("S.HE.EK.G");
  Block("home", 'H');
  Block("keep", 'K');
  PathQuery query = {.start = At('S'), .goal_obstacle = "keep"};
  EXPECT_THAT(Find(query), Is(Outcome::kNoPath));
  query.ignore_obstacles = {"home", "gone"};
  EXPECT_THAT(Find(query), AllOf(Costs(5), EndsAt(At('E'))));
}

TEST_P(Ends, ALinkIsTakenByThoseWhoMayAndCan) {
  Draw("S.a#b.G");
  Apply(Area{"ladder"});
  Apply(Link{.id = "up", .start = At('a'), .end = At('b'), .one_way = true, .area = "ladder"});
  const Path path = Find({At('S'), At('G')});
  EXPECT_THAT(path, Costs(6));
  EXPECT_THAT(path.links,
              ElementsAre(AllOf(Field(&LinkTaken::id, "up"), Field(&LinkTaken::point_index, 1))));
  EXPECT_THAT(Find({At('G'), At('S')}), Is(Outcome::kNoPath));
  EXPECT_THAT(Find({At('S'), At('G')}, {.avoid_areas = {"ladder"}}), Is(Outcome::kNoPath));
  Block("rubble", 'b');
  EXPECT_THAT(Find({At('S'), At('G')}), Is(Outcome::kNoPath));
}

TEST_P(Ends, AHeldRouteIsClearUntilSomethingIsInItsWay) {
  Draw("S.D.a#b.G  .###.####  ..X..####");
  Apply(Link{.id = "jump", .start = At('a'), .end = At('b')});
  const Path first = Find({At('S'), At('G')});
  const PathQuery again = {.held_route = HeldRoute{first.line.points, first.links}};
  Block("aside", 'X');
  EXPECT_THAT(Find(again),
              AllOf(Is(Outcome::kStillClear), Field(&Path::cost, testing::DoubleNear(8, 1e-3))));
  Apply(RemoveObstacle{"aside"});
  Block("door", 'D');
  EXPECT_THAT(Find(again), Costs(12));
  Apply(RemoveObstacle{"door"});
  Apply(RemoveLink{"jump"});
  EXPECT_THAT(Find(again), Is(Outcome::kNoPath));
}

TEST_P(Ends, AHeldRouteIsJudgedFromWhereTheUnitIsToWhereItIsWanted) {
  Draw("S.D.G  22222  ..A..");
  const auto held = [](const Path& path) {
    return PathQuery{.held_route = HeldRoute{path.line.points}};
  };
  PathQuery query = held(Find({At('D'), At('G')}));
  query.goals = {At('S')};
  EXPECT_THAT(Find(query), AllOf(Is(Outcome::kFound), EndsAt(At('S'))));
  query.goals = {At('G')};
  EXPECT_THAT(Find(query), Is(Outcome::kStillClear));
  Block("crate", 'D');
  EXPECT_THAT(Find(query), AllOf(Is(Outcome::kFound), Field(&Path::start_moved, true)));

  const Mover dry = {.avoid_areas = {"2"}};
  const Path out = Find({{4.5, 1.5}, At('A')}, dry);
  EXPECT_THAT(Find(held(out), dry), AllOf(Is(Outcome::kStillClear),
                                          Field(&Path::cost, testing::DoubleNear(out.cost, 1e-3))));
}

TEST_P(Ends, APointWhereTwoWallsTouchIsOnBothSidesButNoWayThrough) {
  Draw("S.##  ..##  ##..  ##.G");
  const Mover point = {.radius = 0};
  const Point pinch = {2, 2};
  if (kind() == PathKind::kSmooth) {
    for (const char side : {'S', 'G'})
      EXPECT_THAT(Find({At(side), pinch}, point), Costs(std::hypot(1.5, 1.5)));
  }
  EXPECT_THAT(Find({.held_route = HeldRoute{{At('S'), pinch, At('G')}}}, point),
              Is(Outcome::kNoPath));
}

INSTANTIATE_TEST_SUITE_P(Grids, Ends,
                         testing::Combine(testing::ValuesIn(kBothKinds), testing::Bool()),
                         [](const auto& tested) {
                           return std::string(std::get<0>(tested.param) == PathKind::kSteps
                                                  ? "Steps"
                                                  : "Smooth") +
                                  (std::get<1>(tested.param) ? "Indexed" : "Searched");
                         });

TEST(Steps, ComeAsTurnsOrAsEveryCell) {
  const Sketch map("S.A  ##G");
  const Site site(map.board.MakeWorld());
  EXPECT_THAT(site.Find(PathKind::kSteps, {map['S'], map['G']}).line.points,
              ElementsAre(map['S'], map['A'], map['G']));
  const Path cells =
      site.Find(PathKind::kSteps, {.start = map['S'], .goal = map['G'], .every_cell = true});
  EXPECT_THAT(cells.line.costs, ElementsAre(0, 1, 2, 3));
}

TEST(Steps, ACostLimitCutsAtAWholeStep) {
  const Sketch map("....S  ...A.  ..B..  .G...");
  const Site site(map.board.MakeWorld());
  const Path path =
      site.Find(PathKind::kSteps,
                {.start = map['S'], .goal = map['G'], .allow_partial = true, .cost_limit = 3.6});
  EXPECT_THAT(path.line.points, ElementsAre(map['S'], map['B']));
}

TEST(Smooth, ALimitIsOnThePathAndNotOnTheCellsThatItWasFoundThrough) {
  const Site site(Sketch(".....  .9...  .....").board.MakeWorld());
  EXPECT_THAT(
      site.Find(PathKind::kSmooth, {.start = {.5, 1.5}, .goal = {1.02, 1.5}, .cost_limit = 1}),
      Costs(.68));
}

TEST(Smooth, ARangeIsEnteredByTheShortestWayRoundACorner) {
  const Sketch map("....  ....  ....  ....  ..#.  ....  ....  .##.  .##.");
  const Path path = Site(map.board.MakeWorld())
                        .Find(PathKind::kSmooth,
                              {.start = {.5, 8}, .goal = {4, 7.5}, .goal_range = 1}, {.radius = 0});
  EXPECT_THAT(path, Costs(2 * std::hypot(1, .5) + 1));
}

TEST(Units, ATightCorridorIsPassedAtAnyCellSizeAndOrigin) {
  const Sketch map("S.#  #.#  #.G");
  for (const float size : {.1F, 32.F, 1e-3F}) {
    const Point origin = {-77 * size, 300 * size};
    const GridMap scaled = {3,  3,    {map.board.costs.begin(), map.board.costs.end()},
                            {}, size, origin};
    const auto sent = [&](char mark) {
      const Point exact = origin + map[mark] * size;
      return Point{static_cast<float>(exact.x), static_cast<float>(exact.y)};
    };
    for (const PathKind kind : kBothKinds) {
      const Path path =
          Site(*MakeGridWorld(scaled)).Find(kind, {sent('S'), sent('G')}, {.radius = size / 2});
      EXPECT_NEAR(path.cost / size, 4, 1e-3);
      EXPECT_FALSE(path.start_moved || path.goal_moved);
    }
  }
}

}  // namespace
}  // namespace wend
