#include "tests/agents/arena.h"

namespace wend {
namespace {

TEST(Chasing, CatchesATargetThatWalksAwayAndDoesNotSaySoAtEveryStep) {
  for (const double radius : {0.0, Arena::kRadius}) {
    Arena arena(Arena::Open(40, 3));
    const Mover mover = {.radius = radius};
    arena.Add(1, {1.5, 1.5}, {.mover = mover, .speed = 3, .sight_range = 20});
    arena.Add(2, {4.5, 1.5}, {.mover = mover, .speed = 1, .team = 1});
    arena.Order(2, MoveTo{{38, 1.5}});
    arena.Wait(10);
    EXPECT_GE(arena.Count(1, EventKind::kInAttackRange), 1) << radius;
    EXPECT_LE(arena.Count(1, EventKind::kInAttackRange), 15) << radius;
  }
}

TEST(Chasing, GivesUpEnemiesBehindAFenceAndGoesOn) {
  Arena arena("a.......G ......... ...e.f...");
  arena.Apply(Obstacle{.id = "fence", .zone = Zone::Around({{0, 1}, {9, 2}}), .see_through = true});
  arena.Add('a', {.sight_range = 9});
  arena.Add('e', {.team = 1});
  arena.Add('f', {.team = 1});
  arena.Order('a', MoveTo{.goal = arena['G'], .engage = true});
  arena.Wait(30);
  EXPECT_THAT(arena.EventsOf('a'),
              testing::ElementsAre(EventKind::kSpotted, EventKind::kBlocked, EventKind::kArrived));
  arena.Apply(RemoveObstacle{"fence"});
  EXPECT_TRUE(arena.RunUntil('a', AgentState::kAttack));
}

TEST(Chasing, ATurretLetsGoOfWhatItCannotHit) {
  Arena arena("t.N...e.....F");
  arena.Add('t', {.speed = 0, .sight_range = 8, .attack_range = 3});
  arena.Add('e', {.team = 1});
  arena.Step();
  arena.Order('e', SetPosition{arena['F']});
  arena.Step();
  EXPECT_EQ(arena.StateOf('t'), AgentState::kIdle);
  arena.Order('e', SetPosition{arena['e']});
  arena.Wait(20);
  EXPECT_EQ(arena.StateOf('t'), AgentState::kIdle);
  EXPECT_EQ(arena.Count('t', EventKind::kBlocked), 1);
  arena.Order('e', SetPosition{arena['N']});
  arena.Step();
  EXPECT_EQ(arena.StateOf('t'), AgentState::kAttack);
}

}  // namespace
}  // namespace wend
