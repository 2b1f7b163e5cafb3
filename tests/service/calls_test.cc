#include "tests/service/calls.h"

#include "absl/strings/str_cat.h"

namespace wend::e2e {
namespace {

using ::absl::StatusCode;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Calls, AGridComesFromCellsInTheGamesOwnUnits) {
  const TestServer server;
  const v1::World world = Must(Create(server, R"(
      world: 'w' cell_size: 2 origin { x: 10 y: 20 } areas { name: 'mud' cost: 3 }
      grid { width: 3 height: 2 cells: [1, 2, 1, 0, 0, 0] legend: ['wall', 'ground', 'mud'] })"));
  EXPECT_EQ(world.walkable_area(), 12);
  EXPECT_EQ(world.kind(), v1::WORLD_KIND_GRID);
  EXPECT_EQ(world.bounds().max().x(), 16);
  EXPECT_EQ(world.default_radius(), 1);
  EXPECT_EQ(world.cell_size(), 2);
  EXPECT_EQ(world.areas(1).name(), "mud");
  const v1::TickResponse reply = Must(TickOf(server, R"(
      world: 'w' paths { start { x: 11 y: 21 } goal { x: 15 y: 21 } every_cell: true with_costs: true }
                 paths { start { x: 11 y: 21 } goal { x: 15 y: 21 } cost_only: true })"));
  EXPECT_THAT(reply.paths(0).points(), ElementsAre(11, 21, 13, 21, 15, 21));
  EXPECT_THAT(reply.paths(0).costs(), ElementsAre(0, 4, 8));
  EXPECT_EQ(reply.paths(1).cost(), 8);
  EXPECT_TRUE(reply.paths(1).points().empty());
}

TEST(Calls, AMalformedSourceIsRefusedWithItsCause) {
  const TestServer server;
  server.LoadDrawing("w", "..");
  for (const auto& [request, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "exactly one"},
           {"copy_of: 'w' grid {}", "exactly one"},
           {"copy_of: 'w' cell_size: 2", "its source"},
           {"copy_of: 'w' movers { key: 'a' value { name: 'b' } }", "another"},
           {"grid {}", "empty"},
           {"grid { width: 2 height: 2 cells: [0] }", "1 cells"},
           {"grid { width: 2 height: 1 cells: [0, 2] }", "cell (1, 0)"},
           {"grid { width: 1 height: 1 cells: 0 legend: 'lava' }", "lava"}}) {
    EXPECT_THAT(Create(server, "world: 'new' " + request),
                Refused(StatusCode::kInvalidArgument, cause));
  }
}

TEST(Calls, AMalformedEditOrMoverFailsItsTickAndChangesNothing) {
  const TestServer server;
  server.LoadDrawing("w", ".....");
  for (const auto& [fault, cause] : std::vector<std::pair<std::string, std::string>>{
           {"edits {}", "edit 1"},
           {"edits { paint { area: 'wall' } }", "box, circle or polygon"},
           {"edits { paint { area: 'wall' box { max { x: 1 y: 1 } } } }", "min"},
           {"edits { add_obstacle { id: 'o' circle { radius: 1 } } }", "centre"},
           {"edits { add_link { id: 'l' start {} } }", "end"},
           {"mover { radius: -1 }", "radius"},
           {"mover { name: 'tank' }", "tank"}}) {
    EXPECT_THAT(TickOf(server, absl::StrCat("world: 'w'", kDoor, fault)),
                Refused(StatusCode::kInvalidArgument, cause));
  }
  EXPECT_EQ(CostAcross(server, "w"), 4);
}

TEST(Calls, AQuerysMoverOverridesTheRequestsAndThatTheNamedOne) {
  const TestServer server;
  server.LoadDrawing("w", "22222",
                     Parsed<v1::CreateWorldRequest>(
                         "movers { key: 'boat' value { area_costs { key: '2' value: 0.5 } } }"));
  const auto answer = [&server](const std::string& common, const std::string& own) {
    return Must(TickOf(server, "world: 'w' mover {" + common + "} paths { mover {" + own +
                                   "} start { x: 0.5 y: 0.5 } goal { x: 4.5 y: 0.5 } }"))
        .paths(0);
  };
  const std::string dear = " area_costs { key: '2' value: 3 }";
  EXPECT_EQ(answer("", "").cost(), 8);
  EXPECT_EQ(answer("name: 'boat'", "four_way: true").cost(), 2);
  EXPECT_EQ(answer("", "name: 'boat'").cost(), 2);
  EXPECT_EQ(answer(dear, "name: 'boat'").cost(), 12);
  EXPECT_EQ(answer(dear, "area_costs { key: '2' value: 1 }").cost(), 4);
  EXPECT_THAT(answer("", "name: 'tank'").error(), HasSubstr("tank"));
}

TEST(Calls, AMalformedItemFailsAlone) {
  const TestServer server;
  server.LoadDrawing("w", "..... ..... .....");
  const v1::TickResponse reply = Must(TickOf(server, R"(world: 'w'
      paths { goal {} }
      paths { start {} goal {} goals {} }
      paths { held_route { points: [1, 2, 3] } }
      paths { start { x: 0.5 y: 0.5 } goal { x: 1.5 y: 0.5 } }
      formations { units { position {} } }
      formations { goal {} shape: SHAPE_LINE offsets {} }
      formations { goal { x: 2.5 y: 1.5 } with_paths: true units {} units { position { x: 0.5 y: 1.5 } } })"));
  EXPECT_THAT(reply.paths(0).error(), HasSubstr("no start"));
  EXPECT_THAT(reply.paths(1).error(), HasSubstr("only one"));
  EXPECT_THAT(reply.paths(2).error(), HasSubstr("whole points"));
  EXPECT_EQ(reply.paths(3).outcome(), v1::OUTCOME_FOUND);
  EXPECT_THAT(reply.formations(0).error(), HasSubstr("no goal"));
  EXPECT_THAT(reply.formations(1).error(), HasSubstr("not both"));
  EXPECT_THAT(reply.formations(2).placements(0).error(), HasSubstr("no position"));
  EXPECT_THAT(reply.formations(2).placements(1).path().points(), ElementsAre(0.5, 1.5, 2.5, 1.5));
}

TEST(Calls, WorldsComeInPages) {
  const TestServer server;
  for (const char* name : {"m/1", "m/2", "m/3", "other"}) server.LoadDrawing(name, ".");
  auto request = Parsed<v1::ListWorldsRequest>("prefix: 'm/' page_size: 2");
  const auto first = Must(server.client().Call<v1::ListWorldsResponse>(request));
  request.set_page_token(first.next_page_token());
  const auto last = Must(server.client().Call<v1::ListWorldsResponse>(request));
  EXPECT_EQ(first.worlds_size(), 2);
  ASSERT_EQ(last.worlds_size(), 1);
  EXPECT_EQ(last.worlds(0).name(), "m/3");
  EXPECT_EQ(last.next_page_token(), "");
}

TEST(Calls, AnUnusedLeaseRunsOut) {
  const TestServer server;
  server.LoadDrawing("match", ".", Parsed<v1::CreateWorldRequest>("lease_seconds: 0.05"));
  EXPECT_TRUE(Eventually([&] { return Must(server.client().ListWorlds()).empty(); }));
}

}  // namespace
}  // namespace wend::e2e
