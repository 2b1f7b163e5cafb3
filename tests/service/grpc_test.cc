#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <csignal>
#include <future>

#include "absl/strings/str_cat.h"
#include "tests/service/calls.h"
#include "wend/v1/service.grpc.pb.h"

namespace wend::e2e {
namespace {

using ::testing::HasSubstr;

class TickStream {
 public:
  explicit TickStream(const TestServer& server, const std::string& token = "") {
    if (!token.empty()) context_.AddMetadata("authorization", "Bearer " + token);
    stub_ = v1::NavigationService::NewStub(
        grpc::CreateChannel(server.address(), grpc::InsecureChannelCredentials()));
    stream_ = stub_->StreamTicks(&context_);
  }

  void Send(const std::string& tick) {
    stream_->Write(Parsed<v1::StreamTicksRequest>("tick {" + tick + "}"));
  }

  v1::StreamTicksResponse Receive() {
    v1::StreamTicksResponse response;
    stream_->Read(&response);
    return response;
  }

  void Cancel() { context_.TryCancel(); }
  void Close() { stream_->WritesDone(); }
  grpc::StatusCode Finish() { return stream_->Finish().error_code(); }

 private:
  grpc::ClientContext context_;
  std::unique_ptr<v1::NavigationService::Stub> stub_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::StreamTicksRequest, v1::StreamTicksResponse>>
      stream_;
};

TEST(Stream, AnswersPipelinedTicksInOrderAndOutlivesARefusal) {
  const TestServer server;
  server.LoadDrawing("w", ".....");
  TickStream stream(server);
  for (int i = 0; i < 50; ++i) stream.Send("world: 'w'" + kDoor);
  stream.Send("world: 'nowhere'");
  stream.Send("world: 'w' paths { start { x: 0.5 y: 0.5 } goal { x: 4.5 y: 0.5 } }");
  stream.Close();
  for (int i = 0; i < 50; ++i) EXPECT_EQ(stream.Receive().tick().version(), 2 + i);
  const v1::Refusal refusal = stream.Receive().refusal();
  EXPECT_EQ(refusal.code(), grpc::NOT_FOUND);
  EXPECT_THAT(refusal.message(), HasSubstr("nowhere"));
  EXPECT_EQ(stream.Receive().tick().paths(0).outcome(), v1::OUTCOME_NO_PATH);
  EXPECT_EQ(stream.Finish(), grpc::OK);
  EXPECT_EQ(server.Metric("grpc_server_msg_received_total", {"StreamTicks", "bidi_stream"}), 52);
}

TEST(Stream, NeedsTheToken) {
  const TestServer server({"--token=sesame"});
  EXPECT_EQ(TickStream(server).Finish(), grpc::UNAUTHENTICATED);
  TickStream stream(server, "sesame");
  stream.Send("world: 'w'");
  EXPECT_EQ(stream.Receive().refusal().code(), grpc::NOT_FOUND);
}

TEST(Stream, EndsWhenItsCallerGoes) {
  const TestServer server;
  server.LoadDrawing("w", ".....");
  for (int i = 0; i < 20; ++i) {
    TickStream stream(server);
    for (int sent = 0; sent < 3; ++sent) stream.Send("world: 'w'" + kDoor);
    stream.Receive();
    stream.Cancel();
    EXPECT_EQ(stream.Finish(), grpc::CANCELLED);
  }
  EXPECT_TRUE(Eventually(
      [&] { return server.Metric("grpc_server_handled_total", {"StreamTicks"}) == 20; }));
}

TEST(Stream, DoesNotHoldUpADrain) {
  TestServer server({"--drain_seconds=100000"});
  server.LoadDrawing("w", ".....");
  TickStream stream(server);
  stream.Send("world: 'w'");
  EXPECT_EQ(stream.Receive().tick().version(), 1);
  server.process().Signal(SIGTERM);
  EXPECT_EQ(stream.Finish(), grpc::UNAVAILABLE);
  EXPECT_EQ(server.process().Wait(), 0);
}

// Sends one message to any method, and returns the status and the bytes of the first answer.
std::pair<grpc::StatusCode, std::string> CallRaw(const TestServer& server,
                                                 const std::string& method,
                                                 const std::string& bytes,
                                                 const std::string& token = "") {
  grpc::ClientContext context;
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
  const grpc::Slice sent(bytes);
  const grpc::ByteBuffer request(&sent, 1);
  grpc::ByteBuffer reply;
  const auto done = std::make_shared<std::promise<grpc::StatusCode>>();
  grpc::GenericStub stub(grpc::CreateChannel(server.address(), grpc::InsecureChannelCredentials()));
  stub.UnaryCall(&context, method, {}, &request, &reply,
                 [done](const grpc::Status& status) { done->set_value(status.error_code()); });
  const grpc::StatusCode code = done->get_future().get();
  grpc::Slice received;
  if (!reply.DumpToSingleSlice(&received).ok()) return {code, ""};
  return {code, {received.begin(), received.end()}};
}

TEST(Grpc, ServesEveryMethodOfTheProtoAndRefusesBytesThatAreNoMessage) {
  const TestServer server;
  const auto* service = google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(
      v1::NavigationService::service_full_name());
  ASSERT_NE(service, nullptr);
  for (int i = 0; i < service->method_count(); ++i) {
    const auto path = absl::StrCat("/", service->full_name(), "/", service->method(i)->name());
    const auto [code, reply] = CallRaw(server, path, "\x0a\x7f");
    EXPECT_TRUE(code == grpc::INVALID_ARGUMENT || reply.contains("well-formed")) << path;
  }
}

TEST(Grpc, HealthIsOpenAndReflectionNeedsTheToken) {
  const TestServer server({"--token=sesame"});
  EXPECT_EQ(CallRaw(server, "/grpc.health.v1.Health/Check", "").second, "\x08\x01");  // SERVING.
  const std::string reflect = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  for (const std::string symbol : {"grpc.health.v1.Health", "wend.v1.NavigationService"}) {
    const std::string file_containing =
        std::string{'\x22', static_cast<char>(symbol.size())} + symbol;
    EXPECT_THAT(CallRaw(server, reflect, file_containing, "sesame").second, HasSubstr(".proto"));
    EXPECT_THAT(CallRaw(server, reflect, file_containing), testing::Pair(grpc::CANCELLED, ""));
  }
}

}  // namespace
}  // namespace wend::e2e
