#include "tests/agents/arena.h"

namespace wend {
namespace {

// Spawns an agent at each `u`, at speeds from 2 to 3, and orders all into a line at `G`.
std::vector<AgentId> MarchInLine(Arena& arena) {
  std::vector<AgentId> ids;
  for (const Point start : arena.All('u')) {
    ids.push_back(ids.size() + 1);
    arena.Add(ids.back(), start, {.speed = 2 + ids.back() % 3 * 0.5});
  }
  arena.Order(0, MoveGroup{ids, {.goal = arena['G'], .shape = Shape::kLine, .spacing = 1.5}});
  return ids;
}

Point ExtentOf(const Arena& arena) {
  Box box;
  for (const auto& [id, view] : arena.agents()) box.Include(view.position);
  return box.max - box.min;
}

// Rows of `width`, with each of `rows` drawn at the start of its own.
std::string Field(const std::vector<std::string>& rows, size_t width) {
  std::string drawing;
  for (const std::string& row : rows) drawing += row + std::string(width - row.size(), '.') + " ";
  return drawing;
}

TEST(Groups, FormUpOnTheWayAndArriveTogether) {
  const std::string to_goal = "..u" + std::string(40, '.') + "G";
  Arena arena(Field({"", "u", "", "....u", to_goal, "u", "", "......u", ""}, 46));
  const std::vector<AgentId> ids = MarchInLine(arena);
  arena.RunUntil([&] { return arena.PositionOf(1).x > 28; });
  EXPECT_LT(ExtentOf(arena).x, 1);
  EXPECT_NEAR(ExtentOf(arena).y, 6, 0.3);
  arena.RunUntil([&] { return !arena.events().empty(); });
  arena.Wait(0.3);
  for (const AgentId id : ids) {
    EXPECT_THAT(arena.EventsOf(id), testing::ElementsAre(EventKind::kArrived));
    EXPECT_NEAR(arena.PositionOf(id).x, arena['G'].x, 0.1);
  }
}

TEST(Groups, SqueezeThroughAGapAndSpreadOutBeyondIt) {
  const std::string wall = "...........##";
  const std::string rank = "u..........##";
  Arena arena(Field({wall, rank, wall, rank, wall, "u" + std::string(58, '.') + "G", wall, rank,
                     wall, rank, wall},
                    62));
  MarchInLine(arena);
  EXPECT_TRUE(arena.RunUntil([&] { return arena.PositionOf(1).x > 44; }));
  EXPECT_LT(ExtentOf(arena).x, 1.5);
  EXPECT_NEAR(ExtentOf(arena).y, 6, 0.3);
  EXPECT_TRUE(arena.RunUntil([&] { return arena.AllRest(); }));
  EXPECT_THAT(ExtentOf(arena), IsAt(Point{0, 6}));
}

TEST(Groups, GoOnWithoutThoseThatAreCutOffOrCalledAway) {
  Arena arena(Field({"u#", "##", "u", "u" + std::string(20, '.') + "G", "u", "", "H"}, 24));
  MarchInLine(arena);
  arena.Wait(1);
  arena.Order(3, Remove{});
  arena.Order(4, MoveTo{arena['H']});
  EXPECT_TRUE(arena.RunUntil([&] { return arena.AllRest(); }));
  EXPECT_THAT(arena.EventsOf(1), testing::ElementsAre(EventKind::kNoPath));
  EXPECT_NEAR(arena.PositionOf(2).x, arena['G'].x, 0.1);
  EXPECT_THAT(arena.PositionOf(4), IsAt(arena['H']));
}

}  // namespace
}  // namespace wend
