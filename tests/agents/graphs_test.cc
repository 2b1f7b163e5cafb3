#include "tests/agents/arena.h"
#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

// a - b - c - d along x, ten apart, with e above c.
std::shared_ptr<const World> Railway() {
  GraphMap map;
  map.nodes = {{"a", {0, 0}}, {"b", {10, 0}}, {"c", {20, 0}}, {"d", {30, 0}}, {"e", {20, 0, 10}}};
  map.edges = {{"a", "b"}, {"b", "c"}, {"c", "d"}, {"c", "e"}};
  return MakeGraphWorld(map).value();
}

TEST(OnAGraph, AgentsFollowEdgesAndPassThroughEachOther) {
  Arena arena(Railway());
  arena.Add(1, {0, 1});
  arena.Add(2, {30, 0});
  arena.Order(1, MoveTo{{20, 0, 10}});
  arena.Order(2, MoveTo{{0, 0}});
  arena.Step(12.5);
  EXPECT_THAT(arena.PositionOf(1), IsAt(Point{20, 0, 5}));
  EXPECT_THAT(arena.PositionOf(2), IsAt(Point{5, 0}));
  arena.Step(3);
  EXPECT_TRUE(arena.AllRest());
  EXPECT_THAT(arena.EventsOf(1), testing::ElementsAre(EventKind::kArrived));
}

TEST(OnAGraph, AnAgentStopsOnAnEdgeAndFinishesItBeforeItTurnsBack) {
  Arena arena(Railway());
  arena.Add(1, {0, 0});
  arena.Order(1, MoveTo{{30, 0}});
  arena.Step(2);
  arena.Order(1, Stop{});
  arena.Step(5);
  EXPECT_THAT(arena.PositionOf(1), IsAt(Point{4, 0}));
  arena.Order(1, MoveTo{{0, 0}});
  arena.Step(4);
  EXPECT_THAT(arena.PositionOf(1), IsAt(Point{8, 0}));
}

TEST(OnAGraph, AnAgentSaysWhenAnEditCutsItOff) {
  Arena arena(Railway());
  arena.Add(1, {0, 0});
  arena.Order(1, MoveTo{{30, 0}});
  arena.Step(1);
  arena.Block("landslide", {20, 0});
  arena.Step(1);
  EXPECT_THAT(arena.EventsOf(1), testing::ElementsAre(EventKind::kNoPath));
}

TEST(OnAGraph, AnAgentMindsEachNodeOfAStraightLine) {
  Arena arena(Railway());
  arena.Add(1, {0, 0});
  arena.Order(1, MoveTo{{30, 0}});
  arena.Step(1);
  arena.Block("landslide", {25, 0});
  arena.Step(20);
  EXPECT_THAT(arena.EventsOf(1), testing::ElementsAre(EventKind::kNoPath));
  EXPECT_LE(arena.PositionOf(1).x, 10);
}

TEST(OnAGraph, AnAgentGetsOnThoughItsPositionIsSetEveryTick) {
  Arena arena(Railway());
  arena.Add(1, {0, 0});
  arena.Order(1, MoveTo{{30, 0}});
  arena.RunUntil(
      [&] {
        arena.Order(1, SetPosition{arena.PositionOf(1) + Point{0, 0.01}});
        return false;
      },
      7.45);
  EXPECT_THAT(arena.PositionOf(1), IsAt(Point{15, 0}));
}

TEST(OnAGraph, AChaserCatchesATargetPartWayAlongAnEdge) {
  for (const double start : {0, 30}) {
    Arena arena(Railway());
    arena.Add(1, {start, 0}, {.mover = Mover{}, .speed = 7});
    arena.Add(2, {10, 0}, {.mover = Mover{}, .speed = 1});
    arena.Order(2, MoveTo{{20, 0}});
    arena.Step(1);
    arena.Order(1, Attack{2});
    ASSERT_TRUE(arena.RunUntil(1, AgentState::kAttack));
    EXPECT_LT(arena.PositionOf(2).x, 16);
    EXPECT_LT(Distance(arena.PositionOf(1), arena.PositionOf(2)), 0.5);
  }
}

TEST(OnAGraph, AnAgentWalksFromTheNodeToItsSlotAndBack) {
  Arena arena(Railway());
  arena.Apply(Place{.name = "inn", .position = Point{10, 0}, .slots = {{10, 12}}});
  arena.Add(1, {0, 0});
  arena.Order(1, MoveTo{.place = "inn"});
  arena.Wait(12);
  EXPECT_THAT(arena.PositionOf(1), IsAt(Point{10, 12}));
  arena.Order(1, MoveTo{{20, 0}});
  arena.Step(7);
  EXPECT_THAT(arena.PositionOf(1), IsAt(Point{12, 0}));
  EXPECT_EQ(arena.Count(1, EventKind::kBlocked), 0);
}

TEST(OnAGraph, AGroupTakesANodeEach) {
  Arena arena(Railway());
  for (const AgentId id : {1, 2, 3}) arena.Add(id, {0, 0});
  arena.Order(0, MoveGroup{{1, 2, 3}, {.goal = {20, 0}}});
  EXPECT_TRUE(arena.RunUntil([&] { return arena.AllRest(); }));
  std::vector<Point> ends;
  for (const auto& [id, view] : arena.agents()) ends.push_back(view.position);
  EXPECT_THAT(ends, testing::Contains(Point{20, 0}));
  EXPECT_THAT(ends, testing::Contains(Point{20, 0, 10}));
  EXPECT_THAT(ends, testing::Not(testing::Contains(Point{0, 0})));
}

}  // namespace
}  // namespace wend
