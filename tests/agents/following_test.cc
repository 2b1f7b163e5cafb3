#include "tests/agents/arena.h"

namespace wend {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Following, WalksItsPathInTheTimeThatItsLengthTakesAndRests) {
  Arena arena(R"(
    a.....
    #####.
    G.....)");
  arena.Add('a');
  arena.Order('a', MoveTo{arena['G']});
  const double length = arena.SmoothPath(arena['a'], arena['G'], {.radius = Arena::kRadius}).cost;
  arena.Step(length / 2 - 0.05);
  EXPECT_NEAR(Distance(arena.PositionOf('a'), arena['G']), 0.1, 1e-3);
  arena.Wait(1);
  EXPECT_EQ(arena.PositionOf('a'), arena['G']);
  EXPECT_TRUE(arena.AllRest());
  EXPECT_THAT(arena.EventsOf('a'), ElementsAre(EventKind::kArrived));
}

TEST(Following, LeavesAPointWhereWallsTouchOnEitherSide) {
  Arena arena(R"(
    A.##
    ..##
    ##..
    ##.B)");
  for (const char goal : {'A', 'B'}) {
    arena.Add(goal, {2, 2}, {.mover = Mover{.radius = 0}});
    arena.Order(goal, MoveTo{arena[goal]});
  }
  arena.Wait(2);
  for (const char goal : {'A', 'B'}) EXPECT_EQ(arena.PositionOf(goal), arena[goal]);
}

TEST(Following, GainsAndLosesSpeedByItsAcceleration) {
  Arena arena("a..............G");
  arena.Add('a', {.speed = 4, .acceleration = 2});
  arena.Order('a', MoveTo{arena['G']});
  double speed = 0;
  double fastest = 0;
  EXPECT_TRUE(arena.RunUntil([&] {
    const double now = arena.agents().at('a').velocity.x;
    EXPECT_NEAR(now, speed, 0.26);
    EXPECT_LE(arena.PositionOf('a').x, arena['G'].x);
    fastest = std::max(fastest, speed = now);
    return arena.AllRest();
  }));
  EXPECT_NEAR(fastest, 4, 1e-6);
  EXPECT_EQ(arena.PositionOf('a'), arena['G']);
}

TEST(Following, KeepsItsRouteUntilAnEditBreaksIt) {
  Arena arena(R"(
    a..D..G
    .#####.
    ...E...)");
  arena.Block("door", arena['D']);
  arena.Add('a');
  arena.Order('a', MoveTo{arena['G']});
  arena.Step();
  arena.Apply(RemoveObstacle{"door"});
  EXPECT_TRUE(arena.RunUntil([&] { return arena.PositionOf('a').y > 2; }));
  arena.Block("door", arena['E']);
  EXPECT_TRUE(arena.RunUntil('a', AgentState::kIdle));
  EXPECT_EQ(arena.PositionOf('a'), arena['G']);
}

TEST(Following, SaysWhenAnEditCutsItOff) {
  Arena arena("a...D.G");
  arena.Add('a');
  arena.Order('a', MoveTo{arena['G']});
  arena.Step();
  arena.Block("door", arena['D']);
  arena.Step();
  EXPECT_EQ(arena.StateOf('a'), AgentState::kIdle);
  EXPECT_THAT(arena.EventsOf('a'), ElementsAre(EventKind::kNoPath));
  arena.Order('a', MoveTo{.goal = arena['G'], .allow_partial = true});
  arena.Wait(5);
  EXPECT_THAT(arena.PositionOf('a'), IsAt(Point{3.6, 0.5}));
}

TEST(Following, StepsOutFromUnderAnObstacleOrWaitsForRoom) {
  Arena arena("ab");
  arena.Add('a');
  arena.Block("crate", arena['a']);
  arena.Wait(1);
  EXPECT_THAT(arena.PositionOf('a'), IsAt(Point{1.4, 0.5}));
  arena.Block("other", arena['b']);
  arena.Wait(1);
  arena.Apply(RemoveObstacle{"crate"});
  arena.Wait(1);
  EXPECT_THAT(arena.PositionOf('a'), IsAt(Point{0.6, 0.5}));
}

TEST(Following, GoesOnFromWhereTheGamePutsIt) {
  Arena arena(R"(
    a.....G
    .######
    ......P)");
  arena.Add('a');
  arena.Order('a', MoveTo{arena['G']});
  arena.Step();
  arena.Order('a', SetPosition{arena['P']});
  arena.Step(0);
  EXPECT_EQ(arena.PositionOf('a'), arena['P']);
  EXPECT_TRUE(arena.RunUntil('a', AgentState::kIdle));
  EXPECT_EQ(arena.PositionOf('a'), arena['G']);
}

TEST(Following, KeepsOffGroundThatItsPathAvoided) {
  Arena arena(R"(
    ab99999GH
    cd99999IJ
    ..99999..
    .........
    .........)");
  for (int i = 0; i < 4; ++i) {
    arena.Add(static_cast<char>('a' + i));
    arena.Order('a' + i, MoveTo{arena[static_cast<char>('G' + i)]});
  }
  // Others may nudge an agent's centre over the edge, but none heads across.
  const Box mud = Box{{2, 0}, {7, 3}}.Grown(-Arena::kRadius);
  EXPECT_TRUE(arena.RunUntil([&] {
    for (const auto& [id, view] : arena.agents()) {
      EXPECT_FALSE(view.state == AgentState::kMove && mud.Contains(view.position)) << id;
    }
    return arena.AllRest();
  }));
}

TEST(Following, TakesALinkInTheTimeThatItCosts) {
  Arena arena("a.L#M.G");
  arena.Apply(Link{.id = "ladder", .start = arena['L'], .end = arena['M'], .cost = 6});
  arena.Add('a');
  arena.Order('a', MoveTo{arena['G']});
  arena.Step(1 + 1.5);
  EXPECT_THAT(arena.PositionOf('a'), IsAt(Lerp(arena['L'], arena['M'], 0.5)));
  ASSERT_THAT(arena.EventsOf('a'), ElementsAre(EventKind::kTakingLink));
  EXPECT_EQ(arena.events()[0].name, "ladder");
  arena.Order('a', Stop{});
  arena.Wait(4);
  EXPECT_THAT(arena.PositionOf('a'), IsAt(arena['M']));
}

TEST(Following, ReservesASlotAtAPlaceAndSaysWhenItEntersAndLeaves) {
  Arena arena("ab....B.");
  arena.Apply(Place{.name = "bed", .position = arena['B'], .tags = {"sleep"}});
  arena.Add('a');
  arena.Add('b');
  arena.Order('b', MoveTo{.place_tag = "sleep"});
  EXPECT_THAT(std::string(arena.Try('a', MoveTo{.place = "bed"}).message()), HasSubstr("no room"));
  arena.Wait(5);
  EXPECT_THAT(arena.PositionOf('b'), IsAt(arena['B']));
  arena.Order('b', MoveTo{arena['B'] + Point{1, 0}});
  arena.Order('a', MoveTo{.place = "bed"});
  arena.Wait(1);
  EXPECT_THAT(arena.EventsOf('b'), ElementsAre(EventKind::kEnteredPlace, EventKind::kArrived,
                                               EventKind::kLeftPlace, EventKind::kArrived));
  EXPECT_EQ(arena.events()[0].name, "bed");
  arena.Order('a', Remove{});
  EXPECT_TRUE(arena.bookings().empty());
}

TEST(Following, APatrolWithOnePointInReachEndsThere) {
  Arena arena("a.A#B");
  arena.Add('a');
  arena.Order('a', Patrol{{arena['A'], arena['B']}});
  arena.Wait(5);
  EXPECT_TRUE(arena.AllRest());
  EXPECT_THAT(arena.EventsOf('a'), ElementsAre(EventKind::kArrived, EventKind::kNoPath));
}

TEST(Following, TwoThatMeetInTheLongestStepAreNotBlocked) {
  Arena arena(Arena::Open(20, 10));
  arena.Add(1, {2.5, 2.5}, {.speed = 4});
  arena.Add(2, {17.5, 2.5}, {.speed = 4});
  arena.Order(1, MoveTo{{17.5, 2.5}});
  arena.Order(2, MoveTo{{2.5, 2.5}});
  arena.Step(kLongestStep);
  for (const AgentId id : {1, 2}) EXPECT_THAT(arena.EventsOf(id), ElementsAre(EventKind::kArrived));
}

// A patrol reaches one point in each short step, so its events count them.
TEST(Following, TheLongestStepIsTakenAsABoundedNumberOfShortOnes) {
  Arena arena("ab");
  arena.Add('a');
  arena.Order('a', Patrol{{arena['b'], arena['a']}});
  arena.Step(kLongestStep);
  EXPECT_EQ(arena.Count('a', EventKind::kArrived), 512);
}

TEST(Commands, ABadOneSaysWhyAndChangesNothing) {
  Arena arena("a.b.G####");
  arena.Add('a');
  arena.Order('a', MoveTo{arena['G']});
  const auto error = [&](AgentId id, const Arena::Action& action) {
    return std::string(arena.Try(id, action).message());
  };
  EXPECT_THAT(error('a', Spawn{arena['b']}), HasSubstr("exists already"));
  EXPECT_THAT(error(0, Spawn{arena['b']}), HasSubstr("id"));
  EXPECT_THAT(error('b', Spawn{{8.5, 0.5}}), HasSubstr("fits nowhere"));
  EXPECT_THAT(error('b', Spawn{arena['b'], {.speed = NAN}}), HasSubstr("speed"));
  EXPECT_THAT(error('b', Stop{}), HasSubstr("no agent 98"));
  EXPECT_THAT(error('a', Change{{.speed = 0, .sight_range = -1}}), HasSubstr("sight_range"));
  EXPECT_THAT(error('a', Change{{.mover = Mover{.radius = 3}}}), HasSubstr("fits nowhere"));
  EXPECT_THAT(error('a', SetPosition{{kInfinity, 0}}), HasSubstr("not finite"));
  EXPECT_THAT(error('a', MoveTo{{NAN, 0}}), HasSubstr("goal"));
  EXPECT_THAT(error('a', MoveTo{.place = "moon"}), HasSubstr("moon"));
  EXPECT_THAT(error('a', Patrol{}), HasSubstr("needs a point"));
  EXPECT_THAT(error('a', Attack{'a'}), HasSubstr("itself"));
  EXPECT_THAT(error(0, MoveGroup{{'a', 'a'}}), HasSubstr("twice"));
  EXPECT_THAT(error(0, MoveGroup{{'a'}, {.spacing = -1}}), HasSubstr("spacing"));
  EXPECT_THAT(error(0, MakeNoise{{.loudness = -1}}), HasSubstr("loudness"));
  arena.Wait(3);
  EXPECT_EQ(arena.agents().size(), 1);
  EXPECT_EQ(arena.PositionOf('a'), arena['G']);
}

TEST(Commands, AReportCanHoldOnlyThoseThatChanged) {
  Arena arena("a..G.. .....b");
  arena.Add('a');
  arena.Add('b');
  arena.Step();
  arena.Order('a', MoveTo{arena['G']});
  Job job;
  arena.crowd().Advance(0.1, job);
  std::vector<AgentId> changed;
  for (int twice = 0; twice < 2; ++twice) {
    arena.crowd().Report(true, [&](const AgentView& view) { changed.push_back(view.id); });
  }
  EXPECT_THAT(changed, ElementsAre('a'));
}

}  // namespace
}  // namespace wend
