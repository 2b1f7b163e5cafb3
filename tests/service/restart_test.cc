#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "store/database.h"
#include "tests/service/calls.h"

namespace wend::e2e {
namespace {

// All that a caller can see of the worlds: their descriptions, and the cost to each cell.
std::string Portrait(const TestServer& server) {
  std::string portrait;
  for (v1::World& world : Must(server.client().ListWorlds())) {
    world.clear_settled();
    std::string tick = absl::StrCat("world: '", world.name(), "'");
    for (int cell = 0; cell < 18; ++cell) {
      absl::StrAppend(&tick,
                      "paths { cost_only: true snap_distance: 0 start { x: 0.5 y: 2.5 } goal { x: ",
                      cell % 6, ".5 y: ", cell / 6, ".5 } }");
    }
    absl::StrAppend(&portrait, world.DebugString(), Must(TickOf(server, tick)).DebugString());
  }
  return portrait;
}

std::string RandomEdit(std::mt19937& random) {
  const size_t x = random() % 5;
  const size_t y = random() % 2;
  const size_t id = random() % 3;
  const std::string box = absl::StrCat(" box { min { x: ", x, " y: ", y,
                                       " } max { x: ", x + 1 + random() % 2, " y: ", y + 1, " } }");
  const std::string area = absl::StrCat("'mud", id, "'");
  switch (random() % 7) {
    case 0:
      return absl::StrCat("edits { add_obstacle { id: '", id, "'", box, "} }");
    case 1:
      return absl::StrCat("edits { remove_obstacle: '", id, "' }");
    case 2:
      return absl::StrCat("edits { add_link { id: '", id,
                          "' cost: 0.25 start { x: 0.5 y: 2.5 } end { x: ", x, ".5 y: ", y,
                          ".5 } } }");
    case 3:
      return absl::StrCat("edits { remove_link: '", id, "' }");
    case 4:
      return absl::StrCat("edits { define_area { name: ", area, " cost: ", id + 2,
                          "} } edits { paint { area: ", area, box, "} }");
    default:
      return absl::StrCat("edits { paint { area: '", id == 0 ? "wall" : "ground", "'", box, "} }");
  }
}

TEST(Restart, RandomEditsCopiesAndDeletionsComeBackAsTheyWere) {
  TestServer server;
  server.LoadDrawing(
      "base", "...... ..#3.. ......",
      Parsed<v1::CreateWorldRequest>(
          "lease_seconds: 9999 movers { key: 'ant' value { radius: 0.25 avoid_areas: '3' } }"));
  std::mt19937 random(3);
  for (int kill = 0; kill < 4; ++kill) {
    for (int step = 0; step < 100; ++step) {
      const std::vector<v1::World> worlds = Must(server.client().ListWorlds());
      const std::string name = worlds[random() % worlds.size()].name();
      if (const size_t dice = random() % 10; dice == 0) {
        Must(Create(server, absl::StrCat("replace: true world: 'w", random() % 5, "' copy_of: '",
                                         name, "'")));
      } else if (dice == 1 && worlds.size() > 3) {
        ASSERT_TRUE(server.client().DeleteWorld(name).ok());
      } else {
        Must(TickOf(server,
                    absl::StrCat("world: '", name, "'", RandomEdit(random), RandomEdit(random))));
      }
    }
    const std::string before = Portrait(server);
    server.Restart();
    ASSERT_EQ(Portrait(server), before);
  }
}

TEST(Restart, WithNoStoreNothingIsKept) {
  TestServer server({"--store=none"});
  server.LoadDrawing("w", ".");
  server.Restart();
  EXPECT_TRUE(Must(server.client().ListWorlds()).empty());
}

// The flag for a store that is made from a fixture.
std::string StoreFrom(const std::string& fixture, const TemporaryFolder& state) {
  Database database(state.path() / "worlds.db");
  database.RunScript(ReadFile(SourcePath("tests/service/" + fixture)).c_str());
  EXPECT_EQ(database.TakeStatus(), absl::OkStatus());
  return "--state_dir=" + state.path().string();
}

void ExpectTheHalls(const TestServer& server) {
  EXPECT_EQ(CostAcross(server, "hall"), 6);
  EXPECT_EQ(CostAcross(server, "hall", "name: 'skater'"), 4);
  EXPECT_EQ(CostAcross(server, "hall/match"), 1);
  EXPECT_EQ(Must(server.client().GetWorld("hall/match")).obstacle_count(), 1);
  EXPECT_EQ(Must(TickOf(server, "world: 'hall/match' request_id: 'shut'" + kDoor)).version(), 2);
}

TEST(Restart, AStoreOfFormat1IsConverted) {
  const TemporaryFolder state;
  TestServer server({StoreFrom("format_1.sql", state)});
  EXPECT_TRUE(Must(TickOf(server, "world: 'hall'")).agents_lost());  // It cannot say.
  ExpectTheHalls(server);
  Must(TickOf(server, "world: 'hall/match' edits { remove_link: 'gate' }"));
  ASSERT_TRUE(server.client().DeleteWorld("hall").ok());
  server.Restart();
  EXPECT_EQ(CostAcross(server, "hall/match"), -1);
}

TEST(Restart, AStoreOfFormat2StillLoads) {
  const TemporaryFolder state;
  const TestServer server({StoreFrom("format_2.sql", state)});
  ExpectTheHalls(server);
  const v1::TickResponse reply = Must(TickOf(server, R"(world: 'yard' step_seconds: 9
      reservations { unit: 8 place: 'well' start { x: 2 z: 2 } })"));
  EXPECT_EQ(reply.reservations(0).outcome(), v1::OUTCOME_NO_ROOM);
  ASSERT_EQ(reply.agents().ids_size(), 1);
  EXPECT_NEAR(reply.agents().positions(2), 4, 0.01);
}

}  // namespace
}  // namespace wend::e2e
