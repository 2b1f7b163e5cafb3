#include <array>
#include <csignal>
#include <future>
#include <string>
#include <vector>

#include "service/memory_guard.h"
#include "tests/service/calls.h"

namespace wend::e2e {
namespace {

auto PastLimit(const std::string& flag) {
  return Refused(absl::StatusCode::kResourceExhausted, flag);
}

std::string Times(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

// Each of these queries has 16 kB of points on a row of 2,000 cells.
v1::TickRequest LongWalks(int count) {
  const auto query =
      Parsed<v1::PathQuery>("start { x: 0.5 y: 0.5 } goal { x: 1999.5 y: 0.5 } every_cell: true");
  v1::TickRequest request;
  request.set_world("w");
  for (int i = 0; i < count; ++i) *request.add_paths() = query;
  return request;
}

TEST(Limits, EachAdmitsItsValueAndRefusesOneMoreByName) {
  const TestServer server(
      {"--max_batch=3", "--max_formation_units=2", "--max_cells=5", "--max_worlds=2"});
  const auto grid = [&server](const std::string& name, int cells) {
    return Create(server, "world: '" + name + "' files { name: 'a.txt' content: '" +
                              Times(cells, ".") + "' }");
  };
  EXPECT_THAT(grid("w", 6), PastLimit("--max_cells"));
  EXPECT_TRUE(grid("w", 5).ok());
  EXPECT_TRUE(grid("second", 1).ok());
  EXPECT_THAT(grid("third", 1), PastLimit("--max_worlds"));

  const auto formation = [](int units) {
    return "formations { " + Times(units, "units {} ") + "}";
  };
  EXPECT_THAT(TickOf(server, "world: 'w'" + kDoor + Times(3, "paths {} ")),
              PastLimit("--max_batch"));
  EXPECT_THAT(TickOf(server, "world: 'w'" + kDoor + formation(3)),
              PastLimit("--max_formation_units"));
  EXPECT_EQ(Must(TickOf(server, "world: 'w'" + kDoor + "paths {} " + formation(2))).version(), 2);
}

TEST(Limits, RequestsAndRepliesAreBounded) {
  const TestServer server({"--max_request_mb=1", "--max_reply_mb=1"});
  server.LoadDrawing("w", Times(2000, "."));
  const auto request_of = [&server](size_t bytes) {
    v1::ListWorldsRequest request;
    request.set_page_token(std::string(bytes - 4, 'x'));  // Its tag and length are the other four.
    return server.client().Call<v1::ListWorldsResponse>(request);
  };
  EXPECT_TRUE(request_of(1 << 20).ok());
  EXPECT_THAT(request_of((1 << 20) + 1), PastLimit("--max_request_mb"));
  EXPECT_TRUE(server.client().Call<v1::TickResponse>(LongWalks(65)).ok());
  EXPECT_THAT(server.client().Call<v1::TickResponse>(LongWalks(66)), PastLimit("--max_reply_mb"));
}

TEST(Limits, ARequestThatSwellsWhenParsedIsCutShort) {
  const TestServer server({"--max_request_mb=2"});
  v1::TickRequest request;
  for (int i = 0; i < 1'000'000; ++i) request.add_paths();
  EXPECT_THAT(server.client().Call<v1::TickResponse>(request), PastLimit("once parsed"));
}

TEST(Limits, OutOfMemoryWorldsStillAnswerAndShrinkButDoNotGrow) {
  const TemporaryFolder state;
  const std::string state_dir = "--state_dir=" + state.path().string();
  TestServer({state_dir}).LoadDrawing("w", ".....");
  const TestServer server({state_dir, "--max_memory_mb=1"});
  EXPECT_THAT(Create(server, "world: 'copy' copy_of: 'w'"), PastLimit("--max_memory_mb"));
  EXPECT_THAT(TickOf(server, "world: 'w'" + kDoor), PastLimit("--max_memory_mb"));
  EXPECT_TRUE(TickOf(server, "world: 'w' edits { remove_obstacle: 'door' }").ok());
  EXPECT_EQ(CostAcross(server, "w"), 4);
}

// Formations that keep a thread for many seconds.
v1::TickRequest EndlessWork(const std::string& world) {
  v1::TickRequest request;
  request.set_world(world);
  v1::FormationQuery formation = Parsed<v1::FormationQuery>("goal { x: 150 y: 150 } spacing: 1");
  for (int i = 0; i < 2000; ++i) {
    v1::Point& position = *formation.add_units()->mutable_position();
    position.set_x(static_cast<float>(1 + i * 37 % 97));
    position.set_y(static_cast<float>(1 + i * 53 % 89));
  }
  for (int i = 0; i < 200; ++i) *request.add_formations() = formation;
  return request;
}

TEST(Limits, MemoryIsJudgedToTheByte) {
  size_t bytes = size_t{100} << 20;
  const MemoryGuard guard(100, [&bytes] { return bytes; });
  guard.Measure();
  EXPECT_EQ(guard.CheckRoom(), absl::OkStatus());
  ++bytes;
  guard.Measure();
  EXPECT_TRUE(absl::IsResourceExhausted(guard.CheckRoom()));
  EXPECT_THAT(guard.CheckRoom().ToString(), testing::HasSubstr("--max_memory_mb"));
  --bytes;
  guard.Measure();
  EXPECT_EQ(guard.CheckRoom(), absl::OkStatus());
}

TEST(Limits, AHugeCallHoldsUpNobodyAndItsWorldAloneIsShed) {
  TestServer server({"--threads=1", "--max_queued_calls=2"});
  // A call gives up its place just after its reply has left.
  const auto await_calls = [&](int count) {
    EXPECT_TRUE(Eventually([&] { return server.Metric("wend_calls_in_flight") == count; }));
  };
  server.LoadDrawing("busy", Times(200, Times(200, ".") + " "));
  await_calls(0);
  server.LoadDrawing("quiet", ".....");
  await_calls(0);
  const auto huge =
      std::async([&] { return Impatient(server).Call<v1::TickResponse>(EndlessWork("busy")); });
  ASSERT_TRUE(Eventually([&] { return server.Metric("wend_batch_size_count") == 1; }));
  EXPECT_EQ(CostAcross(server, "quiet"), 4);
  await_calls(1);
  EXPECT_TRUE(Impatient(server).GetWorld("busy").ok());
  EXPECT_THAT(Impatient(server).Call<v1::TickResponse>(EndlessWork("busy")),
              Refused(absl::StatusCode::kUnavailable, "--max_queued_calls"));
  EXPECT_GE(server.Metric("wend_shed_total"), 1);
  EXPECT_EQ(huge.wait_for(std::chrono::seconds(0)), std::future_status::timeout);
  server.process().Signal(SIGKILL);
}

TEST(Limits, LargeRequestsAreShedBeforeSmallOnes) {
  TestServer server({"--threads=1", "--max_queued_mb=36"});
  server.LoadDrawing("w", Times(200, Times(200, ".") + " "));
  const v1::TickRequest large = EndlessWork("w");
  ASSERT_GT(large.ByteSizeLong(), 5 << 20);
  const auto send = [&] { return Impatient(server).Call<v1::TickResponse>(large); };
  const std::array running = {std::async(send), std::async(send), std::async(send)};
  ASSERT_TRUE(Eventually([&] { return server.Metric("wend_batch_size_count") == 3; }));
  EXPECT_THAT(send(), Refused(absl::StatusCode::kUnavailable, "large requests"));
  EXPECT_EQ(CostAcross(server, "w"), 4);
  server.process().Signal(SIGKILL);
}

TEST(Limits, ADrainLetsACallFinish) {
  TestServer server({"--drain_seconds=1000"});
  server.LoadDrawing("w", Times(200, Times(200, ".") + " "));
  v1::TickRequest request = EndlessWork("w");
  request.mutable_formations()->DeleteSubrange(0, 190);
  auto call = std::async([&] { return Impatient(server).Call<v1::TickResponse>(request); });
  ASSERT_TRUE(Eventually([&] { return server.Metric("wend_batch_size_count") == 1; }));
  server.process().Signal(SIGTERM);
  EXPECT_EQ(Must(call.get()).formations(9).placements_size(), 2000);
  EXPECT_EQ(server.process().Wait(), 0);
}

TEST(Limits, WorkStopsAtItsDeadline) {
  const TestServer server({"--threads=1"});
  server.LoadDrawing("w", Times(200, Times(200, ".") + " "));
  const v1::TickRequest request = EndlessWork("w");
  std::chrono::milliseconds deadline(100);
  ASSERT_TRUE(Eventually([&] {  // On a slow machine, a short deadline passes during the upload.
    EXPECT_EQ(Impatient(server).Call<v1::TickResponse>(request, deadline *= 2).status().code(),
              absl::StatusCode::kDeadlineExceeded);
    return server.Metric("wend_batch_size_count") > 0;
  }));
  EXPECT_TRUE(Eventually([&] { return server.Metric("wend_calls_in_flight") == 0; }));
  EXPECT_LT(server.Metric("wend_queries_total", {"placement"}), 200 * 2000);
}

}  // namespace
}  // namespace wend::e2e
