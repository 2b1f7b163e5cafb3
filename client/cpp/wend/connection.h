#pragma once

#include <google/protobuf/message.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "wend/options.h"
#include "wend/v1/world.pb.h"

namespace grpc {
class Channel;
class ClientContext;
}  // namespace grpc

namespace wend::client {

using Deadline = std::chrono::system_clock::time_point;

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

 private:
  Connection(Options options, std::shared_ptr<grpc::Channel> channel)
      : options_(std::move(options)), channel_(std::move(channel)) {}

  void Prepare(grpc::ClientContext& context, const google::protobuf::Message& request,
               Deadline deadline) const;
  absl::Status CallOnce(const std::string& path, const google::protobuf::Message& request,
                        google::protobuf::Message& response, Deadline deadline) const;

  Options options_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace wend::client
