#include <gmock/gmock.h>

#include <cmath>
#include <csignal>
#include <numbers>
#include <random>

#include "tests/e2e/drawn_world.h"

namespace wend::e2e {
namespace {

using client::Position;
using client::TickResult;
using ::testing::ElementsAre;
using ::testing::FloatNear;

constexpr double kDiagonal = std::numbers::sqrt2;

TEST(Paths, BothKindsGoRoundAWallBeforeAndAfterTheIndexIsBuilt) {
  const TestServer server;
  const DrawnWorld map(server, R"(
    S..#..G
    ...#...
    ..a.b..)");
  for (int round = 0; round < 2; ++round) {
    const TickResult result = map.Ask();
    EXPECT_NEAR(result.path(0)->cost(), 2 + 4 * kDiagonal, 1e-4);
    EXPECT_THAT(result.smooth_path(0).positions(),
                ElementsAre(map['S'], map['a'], map['b'], map['G']));
    const TickResult point = map.Ask([](auto& query) { query.mutable_mover()->set_radius(0); });
    EXPECT_THAT(point.smooth_path(0).positions(),
                ElementsAre(map['S'], Position{3, 2}, Position{4, 2}, map['G']));
    server.Settle("drawn");
  }
}

TEST(Paths, OptionsShapeTheAnswer) {
  const TestServer server;
  const DrawnWorld map(server, "Sa33bG");
  EXPECT_EQ(map.Ask().path(0)->cost(), 9);
  EXPECT_EQ(map.Ask([](auto& query) { query.set_every_cell(true); }).path(0).size(), 6);

  const TickResult bare = map.Ask([](auto& query) { query.set_cost_only(true); });
  EXPECT_EQ(bare.smooth_path(0).size(), 0);
  EXPECT_NEAR(bare.smooth_path(0)->cost(), 9, 1e-4);

  const TickResult costed = map.Ask([](auto& query) {
    query.set_every_cell(true);
    query.set_with_costs(true);
  });
  EXPECT_THAT(costed.path(0)->costs(), ElementsAre(0, 1, 3, 6, 8, 9));

  EXPECT_EQ(map.Ask([](auto& query) { query.set_cost_limit(8.5); }).path(0)->outcome(),
            v1::OUTCOME_OVER_LIMIT);
  EXPECT_EQ(map.Ask([](auto& query) { query.set_goal_range(1); }).path(0).positions().back(),
            map['b']);

  const TickResult nearest = map.Ask([&](auto& query) {
    query.clear_goal();
    for (const char goal : {'G', 'a', 'b'}) client::SetPoint(map[goal], query.add_goals());
  });
  EXPECT_EQ(nearest.path(0)->goal_index(), 1);
}

TEST(Paths, EachItemHasItsOwnOutcome) {
  const TestServer server;
  const DrawnWorld map(server, "S.a#G");
  client::Tick tick = map.NewTick();
  tick.AddPath(map['S'], map['G']);
  tick.AddPath(map['S'], map['G']).set_allow_partial(true);
  tick.AddPath({-50, 0}, map['G']);
  tick.AddPath(map['S'], {50, 0});
  tick.AddPath(map['S'], {NAN, 0});
  tick.AddPath(map['S'], map['a']);
  const TickResult result = map.Send(std::move(tick));
  std::vector<v1::Outcome> outcomes;
  for (const v1::Path& path : result.response().paths()) outcomes.push_back(path.outcome());
  EXPECT_THAT(outcomes,
              ElementsAre(v1::OUTCOME_NO_PATH, v1::OUTCOME_PARTIAL, v1::OUTCOME_START_BLOCKED,
                          v1::OUTCOME_GOAL_BLOCKED, v1::OUTCOME_INVALID, v1::OUTCOME_FOUND));
  EXPECT_EQ(result.path(1).positions().back(), map['a']);
}

TEST(Paths, ASplitTickGivesTheSameAnswersAndAppliesItsEditsOnce) {
  const TestServer server({"--worlds_dir=" + SourcePath("maps")});
  const auto send = [&](const std::string& name, size_t max_tick_bytes) {
    const client::Client client = server.Connect({.max_tick_bytes = max_tick_bytes});
    Must(client.CopyWorld("keep", name));
    client::Tick tick(name);
    tick.AddObstacle("cart", {22, 16}, {25, 17});
    std::mt19937 random(1);
    const auto place = [&] { return Position{random() % 40 + 0.5F, random() % 20 + 0.5F}; };
    for (int i = 0; i < 1000; ++i) {
      const Position start = place();
      tick.AddSmoothPath(start, place());
    }
    return Must(client.SendAsync(std::move(tick)).get());
  };
  const TickResult whole = send("keep/whole", 1 << 20);
  const TickResult split = send("keep/split", 2000);
  EXPECT_GT(server.Metric("grpc_server_started_total", {R"(grpc_method="Tick")"}), 10);
  EXPECT_TRUE(split.on_one_version());
  EXPECT_EQ(split.version(), whole.version());
  ASSERT_EQ(split.response().smooth_paths_size(), 1000);
  for (int i = 0; i < 1000; ++i) {
    EXPECT_NEAR(split.smooth_path(i)->cost(), whole.smooth_path(i)->cost(), 1e-4) << i;
  }
}

TEST(Paths, ACallEndsAtItsDeadlineWhileTheServerIsStopped) {
  TestServer server;
  const DrawnWorld map(server, "S.G");
  server.process().Signal(SIGSTOP);
  const std::string status = "/proc/" + std::to_string(server.process().pid()) + "/status";
  ASSERT_TRUE(Eventually([&] { return ReadFile(status).contains("stopped"); }));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      server.client().Send(map.NewTick(), std::chrono::milliseconds(50)).status()));
  server.process().Signal(SIGCONT);
  EXPECT_TRUE(map.Ask().path(0).found());
}

TEST(Formations, UnitsTakeTheSlotsAheadOfThemAndGetPaths) {
  const TestServer server;
  const DrawnWorld map(server, R"(
    .........
    a......A.
    .........
    b......G.
    .........
    c......C.
    .........)");
  client::Tick tick = map.NewTick();
  v1::FormationQuery& query = tick.AddFormation({{map['c'], map['a'], map['b']}}, map['G']);
  query.set_shape(v1::SHAPE_LINE);
  query.set_spacing(2);
  query.set_with_paths(true);
  const TickResult result = map.Send(std::move(tick));
  const auto& placements = result.formation(0).placements();
  ASSERT_EQ(placements.size(), 3);
  for (int unit = 0; unit < 3; ++unit) {
    const Position slot = map["CAG"[unit]];
    EXPECT_THAT(placements[unit].position().x(), FloatNear(slot.x, 1e-3));
    EXPECT_THAT(placements[unit].position().y(), FloatNear(slot.y, 1e-3));
    EXPECT_NEAR(result.View(placements[unit].path())->cost(), 7, 1e-3);
  }
}

}  // namespace
}  // namespace wend::e2e
