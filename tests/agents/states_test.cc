// Every entry of the table of transitions, reached as a game would reach it.

#include "tests/agents/arena.h"

namespace wend {
namespace {

using enum AgentState;
using enum EventKind;
using testing::ElementsAre;

// The guard g patrols between A and B. The enemy e starts in a closet, out of sight.
class Guarded : public testing::TestWithParam<AgentState>, public Arena {
 protected:
  Guarded()
      : Arena(R"(
      gA........B..C
      ..............
      ..N....E..M...
      ..............
      ###########.##
      e#H...........)") {
    Add('g', {.team = 1, .sight_range = 9, .hearing_range = 20, .attack_range = 1});
    Add('e', {.team = 2});
  }

  Point At(char mark) const { return (*this)[mark]; }
  void ShowEnemy() { Order('e', SetPosition{At('E')}); }
  void Clatter(char mark) { Order(0, MakeNoise{{.position = At(mark), .loudness = 20}}); }
  void StartPatrol() { Order('g', Patrol{{At('B'), At('A')}}); }

  // Chase, Attack and Investigate all interrupt the patrol.
  void Enter(AgentState state) {
    if (state == kMove) Order('g', MoveTo{At('C')});
    if (state != kIdle && state != kMove) StartPatrol();
    if (state == kInvestigate) Clatter('N');
    if (state == kChase || state == kAttack) ShowEnemy();
    ASSERT_TRUE(RunUntil('g', state));
  }

  AgentState StateAfterTick() {
    Step(0);
    return StateOf('g');
  }
};

INSTANTIATE_TEST_SUITE_P(FromEachState, Guarded,
                         testing::Values(kIdle, kMove, kPatrol, kInvestigate, kChase, kAttack));

TEST_P(Guarded, AStopOrderLeavesItIdleWhereItIs) {
  Enter(GetParam());
  const Point here = PositionOf('g');
  Order('e', Remove{});
  Order('g', Stop{});
  Wait(1);
  EXPECT_EQ(StateOf('g'), kIdle);
  EXPECT_EQ(PositionOf('g'), here);
}

TEST_P(Guarded, AMoveOrderTakesItToItsGoal) {
  Enter(GetParam());
  Order('g', MoveTo{At('H')});
  EXPECT_EQ(StateAfterTick(), kMove);
  RunUntil([&] { return StateOf('g') != kMove; });
  EXPECT_THAT(PositionOf('g'), IsAt(At('H')));
  EXPECT_EQ(StateOf('g'), kIdle);
}

TEST_P(Guarded, APatrolOrderSetsItPatrolling) {
  Enter(GetParam());
  Order('e', Remove{});
  Order('g', Patrol{{At('C'), At('M')}});
  EXPECT_EQ(StateAfterTick(), kPatrol);
  for (const char mark : {'C', 'M', 'C'}) {
    EXPECT_TRUE(RunUntil([&] { return Distance(PositionOf('g'), At(mark)) < 0.01; }));
  }
}

TEST_P(Guarded, AnAttackOrderStartsAChaseAndTheOrderResumesAfter) {
  Enter(GetParam());
  Order('e', Remove{});
  Add('x', At('C'), {.team = 1});
  Order('g', Attack{'x'});
  EXPECT_EQ(StateAfterTick(), kChase);
  EXPECT_TRUE(RunUntil('g', kAttack));
  EXPECT_EQ(agents().at('g').target, 'x');
  Order('x', Remove{});
  EXPECT_EQ(StateAfterTick(), std::min(GetParam(), kPatrol));
}

TEST_P(Guarded, AnEnemyInSightStartsAChaseUnlessItMovesOrIsEngaged) {
  Enter(GetParam());
  const bool engaged = GetParam() == kChase || GetParam() == kAttack;
  Add('x', PositionOf('g') + Point{0, 2}, {.team = 2});
  EXPECT_EQ(StateAfterTick(), engaged || GetParam() == kMove ? GetParam() : kChase);
  EXPECT_EQ(agents().at('g').target, engaged ? 'e' : GetParam() == kMove ? 0 : 'x');
}

TEST_P(Guarded, ANoiseIsHeardButDrawsItOnlyFromAPatrolOrASearch) {
  Enter(GetParam());
  Clatter('M');
  const bool drawn = GetParam() == kPatrol || GetParam() == kInvestigate;
  EXPECT_EQ(StateAfterTick(), drawn ? kInvestigate : GetParam());
  EXPECT_EQ(EventsOf('g').back(), kHeard);
  if (!drawn) return;
  EXPECT_TRUE(RunUntil([&] { return Distance(PositionOf('g'), At('M')) < 0.01; }));
}

TEST_F(Guarded, AnAttackMoveEndsAtItsGoal) {
  Order('g', MoveTo{.goal = At('B'), .engage = true});
  EXPECT_EQ(StateAfterTick(), kPatrol);
  EXPECT_TRUE(RunUntil('g', kIdle));
  EXPECT_THAT(PositionOf('g'), IsAt(At('B')));
  EXPECT_THAT(EventsOf('g'), ElementsAre(kArrived));
}

TEST_F(Guarded, AnOrderWithNoPathEndsInTheTickThatGivesIt) {
  Order('g', MoveTo{At('e')});
  EXPECT_EQ(StateAfterTick(), kIdle);
  Order('g', Patrol{{At('e'), At('e')}});
  EXPECT_EQ(StateAfterTick(), kIdle);
  Order('g', Patrol{{At('e'), At('B')}});
  EXPECT_EQ(StateAfterTick(), kPatrol);
  EXPECT_THAT(EventsOf('g'), ElementsAre(kNoPath, kNoPath, kNoPath, kNoPath));
}

TEST_F(Guarded, ItWaitsAtANoiseAndReturnsToThePointThatItLeft) {
  Enter(kInvestigate);
  RunUntil([&] { return EventsOf('g').back() == kArrived; });
  Wait(2.7);
  EXPECT_EQ(StateOf('g'), kInvestigate);
  EXPECT_THAT(PositionOf('g'), IsAt(At('N')));
  Wait(0.4);
  EXPECT_EQ(StateOf('g'), kPatrol);
  RunUntil([&] { return events().size() == 3; });
  EXPECT_THAT(PositionOf('g'), IsAt(At('B')));
}

TEST_F(Guarded, SoundGoesRoundWallsAndNoFartherThanItHears) {
  StartPatrol();
  Order(0, MakeNoise{{.position = At('H'), .loudness = 10}});
  Order(0, MakeNoise{{.position = At('H'), .loudness = 100}});
  Order('g', MakeNoise{{.position = At('A'), .loudness = 100}});
  EXPECT_EQ(StateAfterTick(), kPatrol);
  Order(0, MakeNoise{{.position = At('H'), .loudness = 10, .through_walls = true}});
  EXPECT_EQ(StateAfterTick(), kInvestigate);
}

TEST_F(Guarded, EachNoiseOfATickFindsItWhereItIsByThen) {
  const MakeNoise whisper = {{.position = At('M'), .loudness = 1}};
  Order(0, whisper);
  Order('g', SetPosition{At('M')});
  Order(0, whisper);
  Order('g', Change{{.hearing_range = 0}});
  Order('e', Remove{});
  Order(0, whisper);
  Step(0);
  EXPECT_EQ(Count('g', EventKind::kHeard), 1);
}

TEST_F(Guarded, AttackHoldsUntilTheTargetLeavesItsRange) {
  Enter(kAttack);
  EXPECT_THAT(EventsOf('g'), ElementsAre(kSpotted, kInAttackRange));
  const Point here = PositionOf('g');
  EXPECT_NEAR(Distance(here, At('E')), 1 + 2 * kRadius, 0.21);
  Wait(2);
  EXPECT_EQ(PositionOf('g'), here);
  Order('e', SetPosition{At('M')});
  EXPECT_EQ(StateAfterTick(), kChase);
  EXPECT_TRUE(RunUntil('g', kAttack));
}

TEST_F(Guarded, AChaseEndsWhenItsTargetIsRemoved) {
  Enter(kChase);
  Order('e', Remove{});
  EXPECT_EQ(StateAfterTick(), kPatrol);
}

TEST_F(Guarded, AChaseEndsWhereItsTargetWasLastSeen) {
  Enter(kChase);
  Order('e', SetPosition{At('e')});
  EXPECT_EQ(StateAfterTick(), kChase);
  EXPECT_TRUE(RunUntil('g', kPatrol));
  EXPECT_THAT(PositionOf('g'), IsAt(At('E')));
  EXPECT_THAT(EventsOf('g'), ElementsAre(kSpotted, kLost));
}

TEST_F(Guarded, AChaseFollowsAMovingTargetRoundACorner) {
  Order('g', Change{{.speed = 3}});
  Enter(kChase);
  Order('e', Change{{.speed = 1}});
  Order('e', MoveTo{At('H')});
  EXPECT_TRUE(RunUntil([&] { return StateOf('e') == kIdle && StateOf('g') == kAttack; }));
  EXPECT_GT(PositionOf('g').y, 5);
}

TEST_F(Guarded, ItIgnoresItsOwnTeam) {
  Order('e', Change{{.team = 1}});
  ShowEnemy();
  EXPECT_EQ(StateAfterTick(), kIdle);
}

}  // namespace
}  // namespace wend
