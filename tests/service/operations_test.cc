#include <csignal>
#include <string>

#include "tests/service/calls.h"

namespace wend::e2e {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST(Operations, SeriesStartAtZeroAndCountWhatHappens) {
  const TestServer server;
  EXPECT_EQ(server.HttpGet("/healthz"), "ok\n");
  EXPECT_EQ(server.HttpGet("/readyz"), "ready\n");
  for (const char* name :
       {"grpc_server_started_total", "grpc_server_handling_seconds_count", "wend_queries_total",
        "wend_path_answers_total", "wend_route_cache_lookups_total", "wend_index_builds_total",
        "wend_index_build_seconds_total", "wend_index_bytes", "wend_worlds"}) {
    EXPECT_EQ(server.Metric(name), 0) << name;
  }
  server.LoadDrawing("w", "..... .###. .....");
  CostAcross(server, "w");
  Must(TickOf(server, "world: 'w' paths {} paths {}" + kDoor));
  EXPECT_FALSE(TickOf(server, "world: 'nowhere'").ok());
  EXPECT_EQ(server.Metric("grpc_server_handled_total", {R"(grpc_method="Tick")", R"("OK")"}), 2);
  EXPECT_EQ(server.Metric("grpc_server_handled_total", {R"(grpc_code="NotFound")"}), 1);
  EXPECT_EQ(server.Metric("wend_queries_total", {R"("smooth_path")", R"("found")"}), 1);
  EXPECT_EQ(server.Metric("wend_queries_total", {R"("path")", R"("invalid")"}), 2);
  EXPECT_EQ(server.Metric("wend_batch_size_sum"), 4);
  EXPECT_EQ(server.Metric("wend_queue_seconds_count"), 4);
  EXPECT_EQ(server.Metric("wend_store_write_seconds_count"), 2);  // Queries write nothing.
}

TEST(Operations, ASecondServerSharesNoPortAndNoStore) {
  const TestServer first;
  EXPECT_THAT(StartFailure({"--listen=" + first.address()}), HasSubstr("(--listen)"));
  EXPECT_THAT(StartFailure({"--http_listen=127.0.0.1:" + std::to_string(first.http_port())}),
              HasSubstr("(--http_listen)"));
  EXPECT_THAT(StartFailure({"--state_dir=" + (first.home().path() / ".local/state/wend").string()}),
              HasSubstr("another server"));
}

TEST(Operations, BadFlagsAreNamed) {
  EXPECT_THAT(RunProgram({ProgramPath("wend-server"), "--version"}).out,
              ContainsRegex("wend-server [0-9]"));
  for (const std::string flag :
       {"--threads=0", "--route_cache_mb=-1", "--max_batch=many", "--store=tape", "--colour=red"}) {
    EXPECT_THAT(StartFailure({flag}), HasSubstr(flag.substr(0, flag.find('='))));
  }
}

TEST(Operations, FlagsComeFromTheEnvironmentUnlessGiven) {
  const TemporaryFolder home;
  Process server({"env", "WEND_LISTEN=127.0.0.1:0", "WEND_HTTP_LISTEN=none", "WEND_LOG_FORMAT=json",
                  "WEND_STORE=sqlite", ProgramPath("wend-server"), "--store=none"},
                 home.path());
  ASSERT_TRUE(Eventually([&] { return server.err().contains("listening"); }));
  server.Signal(SIGTERM);
  EXPECT_EQ(server.Wait(), 0);
  EXPECT_THAT(
      server.err(),
      ContainsRegex(
          R"(^\{"time":"[0-9T:.-]+Z","level":"info","event":"listening","grpc":"127.0.0.1:[0-9]+","worlds":0\})"));
  EXPECT_TRUE(std::filesystem::is_empty(home.path()));
}

TEST(Operations, ASlowTickIsLoggedAndItsWorldsNameStaysText) {
  TestServer server({"--slow_tick_ms=0"});
  server.LoadDrawing("a \"b\"=c", ".....");
  Must(TickOf(server, "world: 'a \"b\"=c' paths {} paths {}" + kDoor));
  EXPECT_THAT(server.process().err(),
              ContainsRegex(R"(warning slow tick world="a \\"b\\"=c" ms=[0-9]+ edits=1 paths=2)"));
}

}  // namespace
}  // namespace wend::e2e
