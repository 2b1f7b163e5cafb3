#include "service/dispatcher.h"

#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "service/wire.h"

namespace wend {
namespace {

absl::Status OverloadedStatus(Admission::Verdict verdict) {
  const char* cause = verdict == Admission::Verdict::kTooMany ? "(--max_queued_calls)"
                      : verdict == Admission::Verdict::kTooSlow
                          ? "(--max_queue_ms)"
                          : "with large requests (--max_queued_mb)";
  return absl::UnavailableError(absl::StrCat("the server is overloaded ", cause, ": try again"));
}

}  // namespace

absl::Status Dispatcher::Authenticate(const grpc::ServerContextBase& context) const {
  if (access_.open()) return absl::OkStatus();
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return access_.Check("");
  return access_.Check({header->second.data(), header->second.size()});
}

absl::Status Dispatcher::Open(const absl::Status& authenticated) {
  ++open_calls_;
  return draining_ ? DrainingStatus() : authenticated;
}

void Dispatcher::Dispatch(const ServedMethod& route, grpc::ByteBuffer& request,
                          grpc::ByteBuffer& reply, std::stop_token cancelled,
                          const std::function<void(const absl::Status&)>& done) {
  route.calls->Received();
  const Limits& limits = backend_.engine.limits();
  const size_t bytes = request.Length();
  if (absl::Status status = CheckRequestSize(bytes, limits); !status.ok()) return done(status);
  const auto queued = std::chrono::steady_clock::now();
  auto call = [this, &route, &limits, &request, &reply, queued, done](Job& job) {
    backend_.metrics.ObserveQueueTime(std::chrono::steady_clock::now() - queued);
    const absl::Status status = job.Continue()
                                    ? HandleBytes(route.method, limits, request, reply, job)
                                    : absl::CancelledError("the call was cancelled in the queue");
    // gRPC writes much of a reply on the thread that ends the call.
    constexpr size_t kLongReplyBytes = size_t{512} << 10;
    reply.Length() > kLongReplyBytes ? job.Aside([&] { done(status); }) : done(status);
  };
  const Admission::Verdict verdict =
      workers_.Submit(LaneOf(route.method, request), std::move(cancelled), std::move(call), bytes);
  if (verdict == Admission::Verdict::kAdmitted) return;
  backend_.metrics.CountShedCall();
  done(OverloadedStatus(verdict));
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
