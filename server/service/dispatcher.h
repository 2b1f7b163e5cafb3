#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>

#include <atomic>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "runtime/workers.h"
#include "service/access.h"
#include "service/backend.h"
#include "service/methods.h"

namespace wend {

// A method as a transport serves it.
struct ServedMethod {
  Method method;
  std::string path;
  std::shared_ptr<Metrics::Calls> calls;
};

// Takes requests from the transports' threads to the workers. It never blocks.
class Dispatcher {
 public:
  Dispatcher(Backend& backend, Workers& workers, const Access& access)
      : backend_(backend), workers_(workers), access_(access) {}

  bool needs_token() const { return !access_.open(); }
  absl::Status Authenticate(const grpc::ServerContextBase& context) const;

  // Counts a call as open until Close. UNAUTHENTICATED, or UNAVAILABLE once a drain has begun.
  absl::Status Open(const grpc::ServerContextBase& context) { return Open(Authenticate(context)); }
  absl::Status Open(const absl::Status& authenticated);
  void Close() { --open_calls_; }

  void BeginDrain() { draining_ = true; }
  bool draining() const { return draining_; }
  bool busy() const { return open_calls_ > 0; }

  // Handles `request`, fills `reply` if it succeeds, and calls `done`: on a worker, or at once if
  // the request is refused. It touches neither buffer after that.
  void Dispatch(const ServedMethod& route, grpc::ByteBuffer& request, grpc::ByteBuffer& reply,
                std::stop_token cancelled, const std::function<void(const absl::Status&)>& done);

 private:
  Backend& backend_;
  Workers& workers_;
  const Access& access_;
  std::atomic<size_t> open_calls_ = 0;
  std::atomic<bool> draining_ = false;
};

absl::Status DrainingStatus();

grpc::Status GrpcStatus(const absl::Status& status);

}  // namespace wend
