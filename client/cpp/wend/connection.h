#pragma once

#include <google/protobuf/message.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "wend/options.h"
#include "wend/v1/world.pb.h"

namespace grpc {
class Channel;
class ClientContext;
class Status;
}  // namespace grpc

namespace wend::client {

using Deadline = std::chrono::system_clock::time_point;

// Unset: Options::timeout.
using Timeout = std::optional<std::chrono::milliseconds>;

absl::Status StatusOf(const grpc::Status& status);

// The value of the `wend-route` header, on which a load balancer hashes: the world's name up to its
// first `/`, so that `canyon/match-17` is served beside `canyon`. Bytes that a header cannot hold
// are written as %XX.
std::string RouteOf(const std::string& world);

// Unary calls to one server, with the token, the routing header and retries. Thread-safe.
class Connection {
 public:
  // Connects on the first call. INVALID_ARGUMENT if the options are malformed.
  static absl::StatusOr<Connection> Open(Options options);

  // Calls the method of NavigationService that takes `request`.
  absl::Status Call(const google::protobuf::Message& request, google::protobuf::Message& response,
                    Deadline deadline) const;

  // UploadWorld, with the request's files sent in parts. It is not retried.
  absl::StatusOr<v1::CreateWorldResponse> Upload(v1::CreateWorldRequest request,
                                                 const std::function<void(float)>& on_baked,
                                                 Deadline deadline) const;

  const Options& options() const { return options_; }

  Deadline After(Timeout timeout) const;

 private:
  friend class TickStream;

  Connection(Options options, std::shared_ptr<grpc::Channel> channel)
      : options_(std::move(options)), channel_(std::move(channel)) {}

  // Calls `attempt` again for as long as the server is UNAVAILABLE and there is time.
  absl::Status Retry(absl::FunctionRef<absl::Status()> attempt, Deadline deadline) const;
  Deadline LastTry(Deadline deadline) const;
  void Prepare(grpc::ClientContext& context, const google::protobuf::Message& request,
               Deadline deadline) const;
  absl::Status CallOnce(const std::string& path, const google::protobuf::Message& request,
                        google::protobuf::Message& response, Deadline deadline) const;

  Options options_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace wend::client
