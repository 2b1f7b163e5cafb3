#include "tests/agents/arena.h"
#include "tests/tactics/two_storeys.h"

namespace wend {
namespace {

TEST(OnAMesh, AgentsOnDifferentFloorsIgnoreEachOther) {
  Arena arena(TwoStoreys());
  arena.Add(1, {1, 5, 0});
  arena.Add(2, {9, 5, 4});
  arena.Order(1, MoveTo{{9, 5, 0}});
  arena.Order(2, MoveTo{{1, 5, 4}});
  arena.Step(2);
  EXPECT_THAT(arena.PositionOf(1), IsAt(Point{5, 5, 0}));
  EXPECT_THAT(arena.PositionOf(2), IsAt(Point{5, 5, 4}));
}

TEST(OnAMesh, TwoFilesPassOnARampAndKeepToTheGround) {
  Arena arena(TwoStoreys());
  const auto place = [](AgentId id, bool upstairs) {
    return Point{1.0 + id, 8, upstairs ? 4. : 0};
  };
  for (AgentId id = 1; id <= 8; ++id) {
    arena.Add(id, place(id, id % 2 == 0));
    arena.Order(id, MoveTo{place(id, id % 2 != 0)});
  }
  EXPECT_TRUE(arena.RunUntil([&] {
    for (const auto& [id, view] : arena.agents()) {
      const Point at = view.position;
      const double ramp = std::clamp((20 - at.x) * 0.4, 0.0, 4.0);
      EXPECT_TRUE(std::abs(at.z) < 0.01 || std::abs(at.z - ramp) < 0.01) << at.x << " " << at.z;
    }
    return arena.AllRest();
  }));
  for (const auto& [id, view] : arena.agents()) {
    EXPECT_LT(Distance3d(view.position, place(id, id % 2 != 0)), Arena::kRadius) << id;
  }
}

TEST(OnAMesh, AGroupMarchesUpstairsRoundACrate) {
  Arena arena(TwoStoreys());
  arena.Apply(Obstacle{"crate", Zone::FromCircle({14, 6, 0}, 1).value()});
  for (AgentId id = 1; id <= 6; ++id) arena.Add(id, {2, 1.5 * id, 0});
  arena.Order(0, MoveGroup{{1, 2, 3, 4, 5, 6}, {.goal = {5, 6, 4}}});
  EXPECT_TRUE(arena.RunUntil([&] { return arena.AllRest(); }));
  for (const auto& [id, view] : arena.agents()) {
    EXPECT_LT(Distance3d(view.position, {5, 6, 4}), 2) << id;
  }
}

}  // namespace
}  // namespace wend
