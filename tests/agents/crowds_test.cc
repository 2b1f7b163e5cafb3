#include <random>

#include "runtime/workers.h"
#include "tests/agents/arena.h"

namespace wend {
namespace {

using testing::Contains;

constexpr double kUngiven = 0.977;  // Of their width, since bodies give 2%.
constexpr double kTouching = 2 * Arena::kRadius * kUngiven;

// Runs until all rest, and fails if two overlap on the way.
bool ComesToRest(Arena& arena, double seconds = 120) {
  double closest = kInfinity;
  const bool rested = arena.RunUntil(
      [&] {
        closest = std::min(closest, arena.Closest());
        return arena.AllRest();
      },
      seconds);
  EXPECT_GE(closest, kTouching);
  return rested;
}

// Those at `a` and those at `b` change places.
void ExpectSwap(const std::string& drawing) {
  Arena arena(drawing);
  std::vector<Point> goals;
  for (size_t i = 0; i < arena.All('a').size(); ++i) {
    for (const auto& [from, to] : {std::pair('a', 'b'), std::pair('b', 'a')}) {
      goals.push_back(arena.All(to)[i]);
      arena.Add(goals.size(), arena.All(from)[i]);
      arena.Order(goals.size(), MoveTo{goals.back()});
    }
  }
  EXPECT_TRUE(ComesToRest(arena));
  for (const auto& [id, view] : arena.agents()) {
    EXPECT_LE(Distance(view.position, goals[id - 1]), Arena::kRadius) << id;
  }
}

TEST(Avoidance, TwoPassHeadOn) { ExpectSwap("......... a.......b ........."); }

TEST(Avoidance, TwoFilesPassInADoorway) {
  ExpectSwap(R"(
    a.....#.....b
    ..a...#...b..
    a...........b
    ..a...#...b..
    a.....#.....b)");
}

// Fifty from each side, ordered in turn, go through a door two cells wide. The throngs lie along
// each axis, since which of them goes first depends on their directions.
TEST(Avoidance, TwoThrongsTakeTurnsAtADoor) {
  for (const bool upright : {false, true}) {
    std::string drawing = DrawnGround::Open(41, 41);
    for (int i = 0; i < 41; ++i) {
      if (i != 19 && i != 20) drawing[upright ? 20 * 42 + i : i * 42 + 20] = '#';
    }
    Arena arena(drawing);
    const auto place = [&](AgentId i, bool far_side) {
      const AgentId rank = i / 10;
      const Point near = {1 + rank * 2.0, 11 + i % 10 * 2.0};
      const double along = far_side ? 41 - near.x : near.x;
      return upright ? Point{near.y, along} : Point{along, near.y};
    };
    for (AgentId i = 0; i < 100; ++i) {
      arena.Add(i + 1, place(i / 2, i % 2 == 0));
      arena.Order(i + 1, MoveTo{place(i / 2 * 7 % 50, i % 2 != 0)});
    }
    EXPECT_TRUE(ComesToRest(arena, 90)) << upright;
  }
}

TEST(Avoidance, OneInADeadEndGetsOutPastThoseThatCameFirst) {
  Arena arena(R"(
    .........######
    ....c.b......Ca
    A........######)");
  arena.Add('a');
  arena.Add('b');
  arena.Add('c');
  arena.Order('b', MoveTo{arena['a']});
  arena.Order('c', MoveTo{arena['C']});
  arena.Wait(8);
  arena.Order('a', MoveTo{arena['A']});
  EXPECT_TRUE(arena.RunUntil('a', AgentState::kIdle));
  EXPECT_THAT(arena.PositionOf('a'), IsAt(arena['A']));
}

TEST(Avoidance, OneBacksOutOfACorridor) {
  ExpectSwap(R"(
    ...########...
    a............b
    ...########...)");
}

TEST(Avoidance, ARingCrossesItsCentre) {
  Arena arena(DrawnGround::Open(20, 20));
  const auto place = [](AgentId id, double side) {
    return Point{10, 10} + Point{std::cos(id * M_PI / 15), std::sin(id * M_PI / 15)} * (8 * side);
  };
  for (AgentId id = 1; id <= 30; ++id) {
    arena.Add(id, place(id, 1));
    arena.Order(id, MoveTo{place(id, -1)});
  }
  EXPECT_TRUE(ComesToRest(arena));
  for (const auto& [id, view] : arena.agents()) {
    EXPECT_LE(Distance(view.position, place(id, -1)), Arena::kRadius);
  }
}

TEST(Avoidance, AnIdleAgentStepsAsideAndComesBack) {
  Arena arena("......... a...i...G .........");
  arena.Add('a');
  arena.Add('i');
  arena.Order('a', MoveTo{arena['G']});
  EXPECT_TRUE(arena.RunUntil([&] { return Distance(arena.PositionOf('i'), arena['i']) > 0.1; }));
  EXPECT_GT(arena.Closest(), 1);
  arena.Wait(8);
  EXPECT_THAT(arena.PositionOf('i'), IsAt(arena['i']));
  EXPECT_THAT(arena.PositionOf('a'), IsAt(arena['G']));
  EXPECT_THAT(arena.EventsOf('i'), testing::IsEmpty());
}

TEST(Avoidance, OneThatCannotGetThroughSaysSoOnceAndKeepsTrying) {
  Arena arena("a..s..G");
  arena.Add('a');
  arena.Add('s', {.speed = 0});
  arena.Order('a', MoveTo{arena['G']});
  arena.Wait(30);
  EXPECT_THAT(arena.EventsOf('a'), testing::ElementsAre(EventKind::kBlocked));
  EXPECT_EQ(arena.PositionOf('s'), arena['s']);
  arena.Order('s', Remove{});
  EXPECT_TRUE(ComesToRest(arena));
  EXPECT_THAT(arena.PositionOf('a'), IsAt(arena['G']));
}

TEST(Avoidance, ACrowdSentToOnePointSettlesRoundIt) {
  Arena arena(DrawnGround::Open(40, 20));
  const Point goal = {30, 10};
  for (AgentId id = 1; id <= 60; ++id) {
    arena.Add(id, {1.0 + id % 7 * 2, 1.0 + id % 10 * 2});
    arena.Order(id, MoveTo{goal});
  }
  EXPECT_TRUE(arena.RunUntil([&] { return arena.AllRest(); }));
  const auto settled = arena.agents();
  arena.Wait(3);
  EXPECT_EQ(arena.agents(), settled);
  EXPECT_GE(arena.Closest(), kTouching);
  for (const auto& [id, view] : settled) {
    EXPECT_LT(Distance(view.position, goal), 7);
    EXPECT_THAT(arena.EventsOf(id), Contains(EventKind::kArrived));
  }
}

TEST(Avoidance, AgentsThatFillTheirCellsComeToRestShoulderToShoulder) {
  Arena arena(R"(
    u.u.u.....GGG.
    u.u.u.....GGG.
    ..............)");
  for (size_t i = 0; i < arena.All('u').size(); ++i) {
    arena.Add(i + 1, arena.All('u')[i], {.mover = Mover{}});
    arena.Order(i + 1, MoveTo{arena.All('G')[i]});
  }
  arena.Wait(20);
  const auto settled = arena.agents();
  arena.Wait(3);
  EXPECT_EQ(arena.agents(), settled);
  for (const auto& [id, view] : settled)
    EXPECT_LT(Distance(view.position, arena.All('G')[id - 1]), 0.26);
}

TEST(Avoidance, AHeapSpawnedOnOnePointSpreadsOut) {
  Arena arena(DrawnGround::Open(20, 20));
  for (AgentId id = 1; id <= 50; ++id) arena.Add(id, {10, 10});
  EXPECT_TRUE(arena.RunUntil([&] { return arena.AllRest(); }));
  arena.Wait(3);
  EXPECT_TRUE(arena.AllRest());
  EXPECT_GE(arena.Closest(), kTouching);
}

TEST(Throngs, SomeTakeASecondDoorThatIsALittleOutOfTheWay) {
  std::string drawing;
  for (int y = 0; y < 30; ++y) {
    drawing += std::string(40, '.') + (y == 16 || y == 28 ? "." : "#") + std::string(40, '.') + " ";
  }
  for (const AgentId count : {20, 300}) {
    Arena arena(drawing);
    for (AgentId id = 1; id <= count; ++id) {
      const Point start = {0.5 + id % 23, 0.5 + id % 14};
      arena.Add(id, start);
      arena.Order(id, MoveTo{{81 - start.x, start.y}});
    }
    arena.Wait(30);
    const auto by_far_door = std::ranges::count_if(
        arena.agents(), [](const auto& entry) { return entry.second.position.y > 25; });
    EXPECT_EQ(by_far_door > 10, count == 300) << by_far_door;
  }
}

// Agents of many sizes and speeds among rocks, with random goals.
struct Scramble {
  explicit Scramble(int seed, size_t count) : random(seed), arena(Rocks()) {
    while (radii.size() < count) {
      const double radius = std::array{0.1, 0.4, 0.4, 1.1}[random() % 4];
      const Point start = Anywhere();
      bool clear = Fits(start, radius);
      for (size_t i = 0; i < radii.size(); ++i) {
        clear = clear && Distance(start, starts[i]) > radius + radii[i];
      }
      if (!clear) continue;
      starts.push_back(start);
      radii.push_back(radius);
      speeds.push_back(1 + random() % 12);
      arena.Add(radii.size(), start,
                {.mover = Mover{.radius = radius},
                 .speed = speeds.back(),
                 .team = radii.size() % 2,
                 .sight_range = 4});
      arena.Order(radii.size(), MoveTo{.goal = Anywhere(), .engage = random() % 4 == 0});
    }
    arena.Step(0);
  }

  std::string Rocks() {
    std::string drawing = DrawnGround::Open(40, 40);
    for (char& cell : drawing) cell = cell == '.' && random() % 20 == 0 ? '#' : cell;
    return drawing;
  }
  Point Anywhere() { return {random() % 400 / 10.0, random() % 400 / 10.0}; }
  bool Fits(Point point, double radius) const {
    return arena.SmoothPath(point, point, {.radius = radius}).outcome == Outcome::kFound;
  }

  std::mt19937 random;
  Arena arena;
  std::vector<Point> starts;
  std::vector<double> radii;
  std::vector<double> speeds;
};

TEST(Avoidance, AtAnyLengthOfStepNobodyOverlapsEntersAWallOrSpeeds) {
  for (int seed = 0; seed < 6; ++seed) {
    Scramble scramble(seed, 60);
    for (int tick = 0; tick < 25; ++tick) {
      const double seconds = seed == 0 && tick == 1
                                 ? 600
                                 : std::array{0.001, 0.016, 0.1, 0.7, 3.0}[scramble.random() % 5];
      const auto before = scramble.arena.agents();
      scramble.arena.Step(seconds);
      for (const auto& [id, view] : scramble.arena.agents()) {
        const double radius = scramble.radii[id - 1];
        ASSERT_TRUE(scramble.Fits(view.position, radius));
        ASSERT_LE(Distance(view.position, before.at(id).position),
                  scramble.speeds[id - 1] * seconds + 1e-3);
        for (AgentId other = 1; other < id; ++other) {
          ASSERT_GE(Distance(view.position, scramble.arena.PositionOf(other)),
                    (radius + scramble.radii[other - 1]) * kUngiven);
        }
      }
    }
  }
}

TEST(Determinism, EveryThreadCountGivesTheSameBits) {
  std::vector<std::map<AgentId, AgentView>> endings;
  std::vector<size_t> events;
  for (const size_t threads : {1, 2, 3, 8}) {
    Workers workers(threads, 4);
    workers.Submit(0, {}, [&](Job& job) {
      Scramble scramble(7, 300);
      scramble.arena.Use(job);
      scramble.arena.Wait(2);
      scramble.arena.Block("crate", {20.5, 20.5});
      scramble.arena.Order(0, MoveGroup{{1, 2, 3, 4, 5, 6, 7, 8, 9}, {.goal = {30, 30}}});
      scramble.arena.Wait(2);
      endings.push_back(scramble.arena.agents());
      events.push_back(scramble.arena.events().size());
    });
  }
  ASSERT_EQ(endings.size(), 4);
  EXPECT_THAT(endings, testing::Each(endings[0]));
  EXPECT_THAT(events, testing::Each(events[0]));
}

}  // namespace
}  // namespace wend
