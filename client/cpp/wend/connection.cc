#include "wend/connection.h"

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <thread>

#include "absl/random/random.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "wend/v1/service.grpc.pb.h"

namespace wend::client {
namespace {

using google::protobuf::Message;

std::string WorldNamedBy(const Message& request) {
  const auto* field = request.GetDescriptor()->FindFieldByName("world");
  return field == nullptr ? "" : request.GetReflection()->GetString(request, field);
}

// A call that failed may have been carried out all the same. Making or deleting a world a second
// time would then report a false error.
bool IsSafeToRepeat(const std::string& method) {
  return method != "CreateWorld" && method != "DeleteWorld";
}

std::shared_ptr<grpc::Channel> MakeChannel(const Options& options) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 20'000);  // The server allows a ping every 10 s.
  const auto credentials =
      options.tls ? grpc::SslCredentials({.pem_root_certs = options.tls->root_certificates,
                                          .pem_private_key = options.tls->private_key,
                                          .pem_cert_chain = options.tls->certificate_chain})
                  : grpc::InsecureChannelCredentials();
  return grpc::CreateCustomChannel(options.address, credentials, arguments);
}

}  // namespace

absl::Status StatusOf(const grpc::Status& status) {
  // The far end cancels a call when its server dies behind a proxy, or is just shutting down.
  if (status.error_code() == grpc::CANCELLED) return absl::UnavailableError(status.error_message());
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

std::string RouteOf(const std::string& world) {
  std::string route;
  for (const unsigned char byte : world.substr(0, world.find('/'))) {
    route += absl::ascii_isgraph(byte) ? std::string(1, static_cast<char>(byte))
                                       : absl::StrFormat("%%%02X", byte);
  }
  return route;
}

absl::StatusOr<Connection> Connection::Open(Options options) {
  if (!std::ranges::all_of(options.token, absl::ascii_isprint)) {
    return absl::InvalidArgumentError("the token must be printable ASCII, with no line end");
  }
  if (options.tls && options.tls->private_key.empty() != options.tls->certificate_chain.empty()) {
    return absl::InvalidArgumentError("a client certificate and its key must be given together");
  }
  std::shared_ptr<grpc::Channel> channel = MakeChannel(options);
  return Connection(std::move(options), std::move(channel));
}

absl::Status Connection::Call(const Message& request, Message& response, Deadline deadline) const {
  const std::string method(absl::StripSuffix(request.GetDescriptor()->name(), "Request"));
  if (response.GetDescriptor()->name() != method + "Response") {
    return absl::InvalidArgumentError(absl::StrFormat(
        "no method takes %s and returns %s", request.GetTypeName(), response.GetTypeName()));
  }
  const std::string path = "/wend.v1.NavigationService/" + method;
  const auto attempt = [&] { return CallOnce(path, request, response, deadline); };
  if (IsSafeToRepeat(method)) return Retry(attempt, deadline);
  // What cannot be tried twice waits instead for a server that is still starting.
  channel_->WaitForConnected(LastTry(deadline));
  return attempt();
}

Deadline Connection::After(Timeout timeout) const {
  constexpr std::chrono::milliseconds kLongest = std::chrono::years(1);  // max() would overflow.
  return Deadline::clock::now() + std::min(timeout.value_or(options_.timeout), kLongest);
}

Deadline Connection::LastTry(Deadline deadline) const {
  return std::min(deadline, After(options_.retry_for));
}

absl::Status Connection::Retry(absl::FunctionRef<absl::Status()> attempt, Deadline deadline) const {
  const Deadline last_try = LastTry(deadline);
  for (int longest_ms = 10;; longest_ms = std::min(2 * longest_ms, 500)) {
    absl::Status status = attempt();
    if (!absl::IsUnavailable(status)) return status;
    // A random wait keeps callers that were refused together from coming back together.
    const std::chrono::milliseconds wait(absl::Uniform(absl::BitGen(), longest_ms / 2, longest_ms));
    if (Deadline::clock::now() + wait >= last_try) return status;
    std::this_thread::sleep_for(wait);
  }
}

void Connection::Prepare(grpc::ClientContext& context, const Message& request,
                         Deadline deadline) const {
  context.set_deadline(deadline);
  if (!options_.token.empty()) context.AddMetadata("authorization", "Bearer " + options_.token);
  if (const std::string route = RouteOf(WorldNamedBy(request)); !route.empty()) {
    context.AddMetadata("wend-route", route);
  }
}

absl::StatusOr<v1::CreateWorldResponse> Connection::Upload(
    v1::CreateWorldRequest request, const std::function<void(float)>& on_baked,
    Deadline deadline) const {
  constexpr size_t kPartBytes = size_t{1} << 20;
  channel_->WaitForConnected(LastTry(deadline));
  grpc::ClientContext context;
  Prepare(context, request, deadline);
  const auto stream = v1::NavigationService::NewStub(channel_)->UploadWorld(&context);
  const auto files = std::move(*request.mutable_files());
  request.clear_files();
  v1::UploadWorldRequest part;
  *part.mutable_create() = std::move(request);
  bool open = stream->Write(part);
  for (const v1::File& file : files) {
    for (size_t sent = 0; open && (sent == 0 || sent < file.content().size()); sent += kPartBytes) {
      part.mutable_file()->set_name(sent == 0 ? file.name() : "");
      part.mutable_file()->set_content(file.content().substr(sent, kPartBytes));
      open = stream->Write(part);
    }
  }
  stream->WritesDone();
  v1::CreateWorldResponse created;
  for (v1::UploadWorldResponse news; stream->Read(&news);) {
    if (news.has_created()) created = news.created();
    if (news.has_baked()) on_baked(news.baked());
  }
  if (const grpc::Status status = stream->Finish(); !status.ok()) return StatusOf(status);
  return created;
}

absl::Status Connection::CallOnce(const std::string& path, const Message& request,
                                  Message& response, Deadline deadline) const {
  grpc::ClientContext context;
  Prepare(context, request, deadline);
  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto call = grpc::TemplatedGenericStub<Message, Message>(channel_).PrepareUnaryCall(
      &context, path, request, &queue);
  call->StartCall();
  call->Finish(&response, &status, &queue);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  return StatusOf(status);
}

}  // namespace wend::client
