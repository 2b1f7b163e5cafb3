#include "service/dispatcher.h"

#include <chrono>
#include <utility>

#include "service/wire.h"

namespace wend {

absl::Status Dispatcher::Authenticate(const grpc::ServerContextBase& context) const {
  if (access_.open()) return absl::OkStatus();
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return access_.Check("");
  return access_.Check({header->second.data(), header->second.size()});
}

absl::Status Dispatcher::Open(const grpc::ServerContextBase& context) {
  ++open_calls_;
  return draining_ ? DrainingStatus() : Authenticate(context);
}

void Dispatcher::Dispatch(const ServedMethod& route, grpc::ByteBuffer& request,
                          grpc::ByteBuffer& reply, std::stop_token cancelled,
                          const std::function<void(const absl::Status&)>& done) {
  route.calls->Received();
  const Limits& limits = backend_.engine.limits();
  const size_t bytes = request.Length();
  if (absl::Status status = CheckRequestSize(bytes, limits); !status.ok()) return done(status);
  const auto queued = std::chrono::steady_clock::now();
  auto call = [this, &route, &limits, &request, &reply, bytes, queued, done](Job& job) {
    backend_.metrics.ObserveQueueTime(std::chrono::steady_clock::now() - queued);
    const absl::Status status = job.Continue()
                                    ? HandleBytes(route.method, limits, request, reply, job)
                                    : absl::CancelledError("the call was cancelled in the queue");
    request_bytes_ -= bytes;
    done(status);
  };
  // A request gets in if it leaves room for another of its size, so large ones are shed first.
  const bool fits = (request_bytes_ += bytes) + bytes <= kRequestsOfRoom * limits.max_request_mb
                                                             << 20;
  if (fits && workers_.Submit(LaneOf(route.method, request), std::move(cancelled), std::move(call)))
    return;
  request_bytes_ -= bytes;
  backend_.metrics.CountShedCall();
  done(absl::UnavailableError(
      fits ? "the server is overloaded (--max_queued_calls): try again"
           : "the server is overloaded with large requests (--max_request_mb): try again"));
}

absl::Status DrainingStatus() {
  return absl::UnavailableError("the server is shutting down: try again");
}

grpc::Status GrpcStatus(const absl::Status& status) {
  // Clients drop a status whose message passes their limit on headers.
  constexpr size_t kLongestMessage = 2000;
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string{status.message().substr(0, kLongestMessage)}};
}

}  // namespace wend
