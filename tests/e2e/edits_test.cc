#include <gmock/gmock.h>

#include "tests/e2e/drawn_world.h"
#include "wend/v1/ground.pb.h"

namespace wend::e2e {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

constexpr const char* kDoorAndDetour = R"(
  S.D.G
  .###.
  .....)";

TEST(Edits, ADoorShutsAndOpensWithinItsTickAndOnlyInItsOwnMatch) {
  const TestServer server;
  const DrawnWorld map(server, kDoorAndDetour);
  Must(server.client().CopyWorld("drawn", "drawn/match"));
  client::Tick shut("drawn/match");
  shut.AddObstacle("door", map.Min('D'), map.Max('D'));
  const client::TickResult detour = map.Ask(std::move(shut));
  EXPECT_EQ(detour.path(0)->cost(), 8);
  EXPECT_EQ(map.Ask().path(0)->cost(), 4);

  client::Tick open("drawn/match");
  open.RemoveObstacle("door");
  const client::TickResult direct = map.Ask(std::move(open));
  EXPECT_EQ(direct.smooth_path(0)->cost(), 4);
  EXPECT_EQ(direct.version(), detour.version() + 1);
}

TEST(Edits, AHeldRouteIsStillClearOrReplaced) {
  const TestServer server;
  const DrawnWorld map(server, kDoorAndDetour);
  const client::TickResult first = map.Ask();
  const auto hold = [&](v1::PathQuery& query) {
    query.Clear();
    *query.mutable_held_route()->mutable_points() = first.path(0)->points();
  };
  EXPECT_EQ(map.Ask(hold).path(0)->outcome(), v1::OUTCOME_STILL_CLEAR);
  client::Tick tick = map.NewTick();
  tick.Paint("wall", map.Min('D'), map.Max('D'));
  EXPECT_EQ(map.Ask(std::move(tick), hold).path(0)->cost(), 8);
}

TEST(Edits, ALinkIsTakenUnlessItsAreaIsAvoidedOrItIsRemoved) {
  const TestServer server;
  const DrawnWorld map(server, "Sa#bG");
  client::Tick tick = map.NewTick();
  tick.request().add_edits()->mutable_define_area()->set_name("ladder");
  tick.AddLink("over", map['a'], map['b']).set_area("ladder");
  const client::TickResult result = map.Ask(std::move(tick));
  ASSERT_EQ(result.smooth_path(0)->links_size(), 1);
  EXPECT_EQ(result.smooth_path(0)[result.smooth_path(0)->links(0).point_index()], map['a']);
  EXPECT_FALSE(map.Ask([](auto& query) { query.mutable_mover()->add_avoid_areas("ladder"); })
                   .path(0)
                   .found());
  client::Tick removal = map.NewTick();
  removal.RemoveLink("over");
  EXPECT_FALSE(map.Ask(std::move(removal)).path(0).found());
}

// The picture as rows of the areas' first letters.
std::vector<std::string> GroundRows(const TestServer& server, v1::GetGroundRequest request) {
  request.set_world("drawn");
  const auto ground = Must(server.client().Call<v1::GetGroundResponse>(request));
  std::vector<std::string> rows(ground.rows());
  for (size_t i = 0; i < ground.pixels().size(); ++i) {
    rows[i / ground.columns()] += ground.areas(ground.pixels()[i]).front();
  }
  return rows;
}

TEST(Ground, ShowsAreasAndObstaclesInAWindowAtTheSizeAsked) {
  const TestServer server;
  const DrawnWorld map(server, "..##D. ..##33");
  client::Tick tick = map.NewTick();
  tick.AddObstacle("crate", map.Min('D'), map.Max('D'));
  map.Send(std::move(tick));
  v1::GetGroundRequest request;
  EXPECT_THAT(GroundRows(server, request), ElementsAre("ggwwwg", "ggww33"));
  request.set_max_columns(4);
  EXPECT_THAT(GroundRows(server, request), ElementsAre("gw3"));
  client::SetBox({3.5, 1.2}, {99, 99}, request.mutable_window());
  EXPECT_THAT(GroundRows(server, request), ElementsAre("w33"));
  client::SetBox({50, 50}, {99, 99}, request.mutable_window());
  EXPECT_THAT(GroundRows(server, request), ElementsAre());
  request.set_max_rows(2049);
  EXPECT_THROW(GroundRows(server, request), std::runtime_error);
}

TEST(Ground, AMeshShowsOnlyTheFloorsWithinTheWindowsHeights) {
  const TestServer server;
  v1::CreateWorldRequest navmesh;
  navmesh.set_is_navmesh(true);
  server.Load("drawn", "floors.obj",
              "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3 4\n"
              "v 1 5 0\nv 1 5 1\nv 4 5 1\nv 4 5 0\nf 5 6 7 8\n",
              navmesh);
  v1::GetGroundRequest request;
  request.set_max_columns(4);
  EXPECT_THAT(GroundRows(server, request), UnorderedElementsAre("gggg", "ggww"));
  client::SetBox({0, 4, 0}, {4, 6, 2}, request.mutable_window());
  EXPECT_THAT(GroundRows(server, request), UnorderedElementsAre("wggg", "wwww"));
}

}  // namespace
}  // namespace wend::e2e
