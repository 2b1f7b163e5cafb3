#include "wend/client.h"

#include <gmock/gmock.h>
#include <grpcpp/grpcpp.h>

#include <deque>
#include <mutex>

#include "wend/v1/service.grpc.pb.h"

namespace wend::client {
namespace {

using ::testing::HasSubstr;

// Stands in for a server that misbehaves on cue. It answers each path with its start.
class ScriptedServer : public v1::NavigationService::Service {
 public:
  struct Call {
    v1::TickRequest request;
    std::map<std::string, std::string> headers;
  };

  ScriptedServer() {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_);
    server_ = builder.RegisterService(this).BuildAndStart();
  }

  Client Connect(Options options = {}) const {
    options.address = "127.0.0.1:" + std::to_string(port_);
    return Client::Connect(options).value();
  }

  // The statuses of the next calls. After them it answers OK.
  void Script(std::deque<grpc::StatusCode> codes) {
    const std::lock_guard lock(mutex_);
    codes_ = std::move(codes);
  }
  void RaiseVersionOnEveryCall() { version_step_ = 1; }

  std::vector<Call> calls() {
    const std::lock_guard lock(mutex_);
    return calls_;
  }

  grpc::Status Tick(grpc::ServerContext* context, const v1::TickRequest* request,
                    v1::TickResponse* response) override {
    response->set_version(version_ += version_step_);
    response->set_dimensions(2);
    for (const auto& query : request->paths()) Echo(query, response->add_paths());
    for (const auto& query : request->smooth_paths()) Echo(query, response->add_smooth_paths());
    return Record(*context, *request);
  }

  // A tick for the world "stall" is never answered, and one for "absent" is refused.
  grpc::Status StreamTicks(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::StreamTicksResponse, v1::StreamTicksRequest>* stream) override {
    ++streams_;
    for (v1::StreamTicksRequest request; stream->Read(&request);) {
      if (request.tick().world() == "stall") continue;
      v1::StreamTicksResponse reply;
      if (auto status = Tick(context, &request.tick(), reply.mutable_tick()); !status.ok())
        return status;
      if (request.tick().world() == "absent") reply.mutable_refusal()->set_code(grpc::NOT_FOUND);
      stream->Write(reply);
    }
    return grpc::Status::OK;
  }
  int streams() const { return streams_; }

  grpc::Status DeleteWorld(grpc::ServerContext* context, const v1::DeleteWorldRequest* /*request*/,
                           v1::DeleteWorldResponse* /*response*/) override {
    return Record(*context, {});
  }

 private:
  static void Echo(const v1::PathQuery& query, v1::Path* path) {
    path->add_points(query.start().x());
    path->add_points(query.start().y());
  }

  grpc::Status Record(const grpc::ServerContext& context, const v1::TickRequest& request) {
    const std::lock_guard lock(mutex_);
    Call& call = calls_.emplace_back(Call{request});
    for (const auto& [key, value] : context.client_metadata()) {
      call.headers[{key.begin(), key.end()}] = {value.begin(), value.end()};
    }
    if (codes_.empty()) return grpc::Status::OK;
    const grpc::StatusCode code = codes_.front();
    codes_.pop_front();
    return {code, "scripted"};
  }

  std::mutex mutex_;
  std::deque<grpc::StatusCode> codes_;
  std::vector<Call> calls_;
  std::atomic<uint64_t> version_ = 7;
  std::atomic<uint64_t> version_step_ = 0;
  std::atomic<int> streams_ = 0;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

Tick LargeTick() {
  Tick tick("w");
  tick.mover().set_radius(2);
  for (int i = 0; i < 100; ++i) {
    tick.AddObstacle(std::to_string(i), {1, 1}, {2, 2});
    tick.AddPath({static_cast<float>(i), 1}, {});
    tick.AddSmoothPath({static_cast<float>(i), 2}, {});
  }
  return tick;
}

TEST(Client, SendsTheTokenAndTheRoute) {
  ScriptedServer server;
  ASSERT_TRUE(server.Connect({.token = "secret"}).Send(Tick("ca\xC3\xB1on/match-17")).ok());
  EXPECT_EQ(server.calls()[0].headers["authorization"], "Bearer secret");
  EXPECT_EQ(server.calls()[0].headers["wend-route"], "ca%C3%B1on");
}

TEST(Client, RefusesMalformedOptionsAndMismatchedMessages) {
  EXPECT_FALSE(Client::Connect({.token = "secret\n"}).ok());
  EXPECT_FALSE(Client::Connect({.tls = TlsOptions{.private_key = "key"}}).ok());
  const auto mismatch = ScriptedServer().Connect().Call<v1::TickResponse>(v1::GetWorldRequest());
  EXPECT_TRUE(absl::IsInvalidArgument(mismatch.status()));
}

TEST(Client, RetriesATickUnderOneRequestId) {
  ScriptedServer server;
  server.Script({grpc::UNAVAILABLE, grpc::UNAVAILABLE});
  const Client client = server.Connect();
  ASSERT_TRUE(client.Send(Tick("w")).ok());
  ASSERT_TRUE(client.SendAsync(Tick("w")).get().ok());
  const auto calls = server.calls();
  ASSERT_EQ(calls.size(), 4);
  EXPECT_EQ(calls[0].request.request_id(), calls[2].request.request_id());
  EXPECT_NE(calls[0].request.request_id(), calls[3].request.request_id());
}

TEST(Client, TakesTheLongestDurationForNoLimit) {
  constexpr auto kForever = std::chrono::milliseconds::max();
  ScriptedServer server;
  server.Script({grpc::UNAVAILABLE});
  EXPECT_TRUE(server.Connect({.timeout = kForever, .retry_for = kForever}).Send(Tick("w")).ok());
}

TEST(Client, GivesABareTickARequestId) {
  ScriptedServer server;
  ASSERT_TRUE(server.Connect().Call<v1::TickResponse>(v1::TickRequest()).ok());
  EXPECT_NE(server.calls()[0].request.request_id(), "");
}

TEST(TickStream, OutlivesARefusal) {
  ScriptedServer server;
  TickStream stream = server.Connect().Stream();
  EXPECT_TRUE(absl::IsNotFound(stream.Send(Tick("absent")).status()));
  EXPECT_EQ(stream.Send(LargeTick())->path(99)[0], (Position{99, 1}));
  EXPECT_EQ(server.streams(), 1);
}

TEST(TickStream, OpensAgainAndResendsUnderOneRequestId) {
  ScriptedServer server;
  server.Script({grpc::UNAVAILABLE, grpc::OK, grpc::ABORTED});
  TickStream stream = server.Connect({.token = "secret"}).Stream();
  EXPECT_TRUE(stream.Send(Tick("w/1")).ok());
  EXPECT_TRUE(absl::IsAborted(stream.Send(Tick("w/1")).status()));
  auto calls = server.calls();
  ASSERT_EQ(calls.size(), 3);
  EXPECT_EQ(calls[0].request.request_id(), calls[1].request.request_id());
  EXPECT_NE(calls[0].request.request_id(), calls[2].request.request_id());
  EXPECT_EQ(calls[1].headers["authorization"], "Bearer secret");
  EXPECT_EQ(calls[1].headers["wend-route"], "w");
}

TEST(TickStream, ADeadlineEndsOneTickAlone) {
  ScriptedServer server;
  TickStream stream = server.Connect().Stream();
  const auto late = stream.Send(Tick("stall"), std::chrono::milliseconds(50));
  EXPECT_TRUE(absl::IsDeadlineExceeded(late.status()));
  EXPECT_TRUE(stream.Send(Tick("w")).ok());
}

TEST(TickStream, SaysThatNoServerIsThere) {
  TickStream stream =
      ScriptedServer().Connect({.retry_for = std::chrono::milliseconds(30)}).Stream();
  EXPECT_TRUE(absl::IsUnavailable(stream.Send(Tick("w")).status()));
}

TEST(Client, RepeatsNothingElse) {
  ScriptedServer server;
  server.Script({grpc::ABORTED, grpc::UNAVAILABLE, grpc::UNAVAILABLE});
  EXPECT_TRUE(absl::IsAborted(server.Connect().Send(Tick("w")).status()));
  EXPECT_TRUE(absl::IsUnavailable(server.Connect().DeleteWorld("w")));
  EXPECT_TRUE(absl::IsUnavailable(server.Connect({.retry_for = {}}).Send(Tick("w")).status()));
  EXPECT_EQ(server.calls().size(), 3);
}

TEST(Client, SplitsQueriesAndKeepsEditsTogether) {
  ScriptedServer server;
  const auto result = server.Connect({.max_tick_bytes = 500}).Send(LargeTick());
  ASSERT_TRUE(result.ok());
  EXPECT_TRUE(result->on_one_version());
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(result->path(i)[0], (Position{static_cast<float>(i), 1}));
    EXPECT_EQ(result->smooth_path(i)[0], (Position{static_cast<float>(i), 2}));
  }
  const auto calls = server.calls();
  ASSERT_GT(calls.size(), 5);
  EXPECT_EQ(calls[0].request.edits_size(), 100);
  for (const ScriptedServer::Call& call : std::span(calls).subspan(1)) {
    EXPECT_LE(call.request.ByteSizeLong(), 500);
    EXPECT_EQ(call.request.edits_size(), 0);
    EXPECT_EQ(call.request.least_version(), 7);
    EXPECT_EQ(call.request.mover().radius(), 2);
  }
}

TEST(Client, SaysWhenAnEditCameBetweenThePartsOfATick) {
  ScriptedServer server;
  server.RaiseVersionOnEveryCall();
  const auto result = server.Connect({.max_tick_bytes = 500}).Send(LargeTick());
  ASSERT_TRUE(result.ok());
  EXPECT_FALSE(result->on_one_version());
  EXPECT_EQ(result->version(), 8);
}

TEST(Client, SaysThatTheEditsAppliedWhenALaterPartFails) {
  ScriptedServer server;
  server.Script({grpc::OK, grpc::NOT_FOUND});
  const auto result = server.Connect({.max_tick_bytes = 500}).Send(LargeTick());
  EXPECT_THAT(result.status().ToString(),
              HasSubstr("NOT_FOUND: the tick took effect at version 7"));
}

}  // namespace
}  // namespace wend::client
