#include "service/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>

#include <algorithm>
#include <future>
#include <limits>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/disk.h"
#include "runtime/machine.h"
#include "service/dispatcher.h"
#include "service/raw_service.h"
#include "service/reflection_guard.h"
#include "service/tick_streams.h"

namespace wend {
namespace {

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFor(
    const AccessOptions& options) {
  if (options.tls_cert.empty()) return grpc::InsecureServerCredentials();
  const bool mutual = !options.tls_client_ca.empty();
  const absl::StatusOr<std::string> key = ReadLocalFile(options.tls_key);
  const absl::StatusOr<std::string> chain = ReadLocalFile(options.tls_cert);
  const absl::StatusOr<std::string> roots = mutual ? ReadLocalFile(options.tls_client_ca) : "";
  for (const auto* file : {&key, &chain, &roots}) {
    if (!file->ok()) return file->status();
  }
  grpc::SslServerCredentialsOptions tls(
      mutual ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
             : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE);
  tls.pem_key_cert_pairs.push_back({*key, *chain});
  tls.pem_root_certs = *roots;
  return grpc::SslServerCredentials(tls);
}

void TuneConnections(const Limits& limits, grpc::ServerBuilder& builder) {
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Notice callers that have vanished, and allow twice the rate of pings that the manual promises.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
  // gRPC's refusal names no flag, so it is left for requests far past the limit.
  builder.SetMaxReceiveMessageSize(static_cast<int>(
      std::min<size_t>(2 * limits.max_request_mb << 20, std::numeric_limits<int>::max())));
  // gRPC would unpack a message whole before it looked at its size.
  for (const auto algorithm : {GRPC_COMPRESS_DEFLATE, GRPC_COMPRESS_GZIP}) {
    builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
  }
  // Requests count against this from their first byte until they are parsed. Near it gRPC reads
  // more slowly, and past it gRPC cancels calls.
  builder.SetResourceQuota(
      grpc::ResourceQuota("wend").Resize(std::max(AllowedMemoryBytes() / 4, size_t{256} << 20)));
}

class RunningGrpcServer final : public GrpcServer {
 public:
  RunningGrpcServer(const Access& access, Backend& backend, Dispatcher& dispatcher)
      : dispatcher_(dispatcher), streams_(dispatcher_), service_(backend, dispatcher_, streams_) {
    builder_.RegisterService(&service_);
    TuneConnections(backend.engine.limits(), builder_);
    if (access.open()) return;
    std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> guards;
    guards.push_back(std::make_unique<ReflectionGuard>(dispatcher_));
    builder_.experimental().SetInterceptorCreators(std::move(guards));
  }

  bool Listen(const Address& address, std::shared_ptr<grpc::ServerCredentials> credentials) {
    builder_.AddListeningPort(address.ToString(), std::move(credentials), &port_);
    server_ = builder_.BuildAndStart();
    if (server_ == nullptr) return false;
    server_->GetHealthCheckService()->SetServingStatus(kServiceName, true);
    self_ = server_->InProcessChannel({});
    return true;
  }

  int port() const override { return port_; }

  void SetServing(bool serving) override {
    server_->GetHealthCheckService()->SetServingStatus(serving);
  }

  void KeepAwake() override {
    grpc::ClientContext context;
    const grpc::Slice nothing;
    const grpc::ByteBuffer request(&nothing, 1);
    grpc::ByteBuffer reply;
    const auto answered = std::make_shared<std::promise<void>>();
    grpc::GenericStub(self_).UnaryCall(&context, "/grpc.health.v1.Health/Check", {}, &request,
                                       &reply,
                                       [answered](const grpc::Status&) { answered->set_value(); });
    answered->get_future().wait();
  }

  void Drain(std::chrono::seconds patience) override {
    server_->GetHealthCheckService()->Shutdown();
    dispatcher_.BeginDrain();
    streams_.Drain();
    // Shutdown alone would spend all of `patience` on connections that are merely idle.
    const auto end = std::chrono::steady_clock::now() + patience;
    while (dispatcher_.busy() && std::chrono::steady_clock::now() < end) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    constexpr std::chrono::milliseconds kTimeToSayGoodbye(500);
    server_->Shutdown(std::chrono::system_clock::now() + kTimeToSayGoodbye);
  }

 private:
  Dispatcher& dispatcher_;
  TickStreams streams_;
  RawService service_;
  grpc::ServerBuilder builder_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
  std::shared_ptr<grpc::Channel> self_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const Address& listen,
                                                              const AccessOptions& options,
                                                              const Access& access,
                                                              Backend& backend,
                                                              Dispatcher& dispatcher) {
  const auto credentials = CredentialsFor(options);
  if (!credentials.ok()) return credentials.status();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  auto server = std::make_unique<RunningGrpcServer>(access, backend, dispatcher);
  if (server->Listen(listen, *credentials)) return server;
  return absl::UnavailableError(absl::StrCat(
      "cannot listen on ", listen.ToString(),
      " (--listen): the port is taken or not this machine's",
      options.tls_cert.empty() ? "" : ", or the --tls files are not a matching set in PEM"));
}

}  // namespace wend
