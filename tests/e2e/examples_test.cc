// Runs each example game against the real server, and reads its story.
#include <gmock/gmock.h>

#include "tests/e2e/test_server.h"

namespace wend::e2e {
namespace {

std::string StoryOf(const std::string& game) {
  const TestServer server;
  const Finished run = RunProgram({ProgramPath("example_" + game), server.address()});
  EXPECT_EQ(run.status, 0) << run.err;
  return "\n" + run.out;
}

TEST(Examples, TheDungeonWiresItselfAndItsBedsFill) {
  EXPECT_EQ(StoryOf("dungeon"), R"(
The keeper digs a gate, a tall hall, a den with two beds, and a crypt below.
Imp 1 walks 11 to the den, to the bed at (11, 0).
Imp 2 walks 11 to the den, to the bed at (13, 0).
Imp 3 is told OUTCOME_NO_PATH.
A stairwell joins the crypt.
Imp 3 walks 8 to the crypt, to the bed at (2, -2).
Imp 4 is told OUTCOME_NO_ROOM.
Imp 1 gets up.
Imp 4 walks 11 to the den, to the bed at (11, 0).
The crypt caves in.
Imp 3's bed in the crypt is lost.
)");
}

TEST(Examples, TheVillageStoresTheRoutesInUseAndRenewsThem) {
  EXPECT_EQ(StoryOf("village"), R"(
Routes stored ahead: 1.
By the bridge, the miller's walk is 8.0.
With a cart on it, the miller's walk is 12.0.
With the cart gone, the miller's walk is 8.0.
Routes stored now: 2.
From the home: home 0.0 mill 8.0 well 2.0
From the mill: home 8.0 mill 0.0 well 10.0
From the well: home 2.0 mill 10.0 well 0.0
)");
}

TEST(Examples, TheMansionGuardSeesHearsSearchesAndGivesChase) {
  EXPECT_EQ(StoryOf("mansion"), R"(
The guard sees the thief down the gallery.
The guard does not see the thief behind his back.
The guard does not see the thief in the vault.
The guard sees the thief through a grille.
The guard does not see the thief through smoke.
The guard does not hear a footstep behind the wall.
The guard hears a vase break from 6.1 away, and has 8.0 to walk.
The smoke clears, and the guard walks his round.
  AGENT_STATE_PATROL
  AGENT_EVENT_KIND_ARRIVED at (7.5, 0.5)
Another vase breaks. He searches, and goes back to his round.
  AGENT_EVENT_KIND_HEARD at (2.5, 2.5)
  AGENT_STATE_INVESTIGATE
  AGENT_EVENT_KIND_ARRIVED at (2.5, 2.5)
  AGENT_STATE_PATROL
  AGENT_EVENT_KIND_ARRIVED at (0.5, 0.5)
The thief steps into the gallery.
  AGENT_EVENT_KIND_SPOTTED at (9.5, 0.5)
  AGENT_STATE_CHASE
  AGENT_EVENT_KIND_IN_ATTACK_RANGE at (9.5, 0.5)
  AGENT_STATE_ATTACK
)");
}

TEST(Examples, TheSkirmishArmiesMarchThroughThePassAndEngage) {
  EXPECT_EQ(StoryOf("skirmish"), R"(
Two armies of 12 set out.
Red is through the pass.
The armies sight each other.
They engage.
Red wins, and marches on.
Red stands in the enemy's camp.
)");
}

TEST(Examples, TheBridgeRunnerFollowsTheTurningTiles) {
  EXPECT_EQ(StoryOf("bridge"), R"(
The farthest tile is (3, 0), 3 away. The runner steps to (1, 0).
A player turns (2, 1), which opens the upper row.
The farthest tile is (3, 1), 3 away. The runner steps to (1, 1).
The other turns it back.
The farthest tile is (3, 0), 3 away. The runner steps to (1, 0).
)");
}

}  // namespace
}  // namespace wend::e2e
