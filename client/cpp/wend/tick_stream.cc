#include "wend/tick_stream.h"

#include <grpcpp/grpcpp.h>

#include <utility>

#include "wend/v1/service.grpc.pb.h"

namespace wend::client {

// gRPC's blocking stream has one deadline for its whole life, so this waits on a queue instead. One
// operation at a time is under way.
class TickStream::OpenCall {
 public:
  OpenCall(const Connection& connection, const v1::TickRequest& first) {
    connection.Prepare(context_, first, Deadline::max());
    context_.set_initial_metadata_corked(true);  // The headers go with the first write.
    stream_ = v1::NavigationService::NewStub(connection.channel_)
                  ->PrepareAsyncStreamTicks(&context_, &queue_);
    stream_->StartCall(nullptr);
  }

  ~OpenCall() {
    if (finished_) return;
    const Deadline deadline = Deadline::clock::now() + std::chrono::seconds(1);
    stream_->WritesDone(this);
    Await(deadline);
    Finish(deadline);
  }

  // After an error the call is over.
  absl::Status Exchange(const v1::StreamTicksRequest& request, v1::StreamTicksResponse& reply,
                        Deadline deadline) {
    stream_->Write(request, this);
    if (Await(deadline)) {
      stream_->Read(&reply, this);
      if (Await(deadline)) return absl::OkStatus();
    }
    const grpc::Status status = Finish(deadline);
    if (late_) return absl::DeadlineExceededError("the tick was not answered in time");
    return status.ok() ? absl::UnavailableError("the server ended the stream") : StatusOf(status);
  }

 private:
  // Whether the operation succeeded in time. Cancelling keeps a late answer from being taken for
  // the next tick's.
  bool Await(Deadline deadline) {
    void* tag = nullptr;
    bool ok = false;
    if (queue_.AsyncNext(&tag, &ok, deadline) == grpc::CompletionQueue::GOT_EVENT) return ok;
    late_ = true;
    context_.TryCancel();
    queue_.Next(&tag, &ok);
    return false;
  }

  grpc::Status Finish(Deadline deadline) {
    grpc::Status status;
    stream_->Finish(&status, this);
    Await(deadline);
    finished_ = true;
    return status;
  }

  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::StreamTicksRequest, v1::StreamTicksResponse>>
      stream_;
  bool late_ = false;
  bool finished_ = false;
};

TickStream::TickStream(Connection connection) : connection_(std::move(connection)) {}
TickStream::TickStream(TickStream&&) noexcept = default;
TickStream& TickStream::operator=(TickStream&&) noexcept = default;
TickStream::~TickStream() = default;

absl::StatusOr<TickResult> TickStream::Send(Tick tick, Timeout timeout) {
  const Deadline deadline = connection_.After(timeout);
  GiveRequestId(tick.request());
  ArenaMessage<v1::StreamTicksRequest> request;
  request->unsafe_arena_set_allocated_tick(&tick.request());  // Lent, not copied.
  TickResult result;
  absl::Status status =
      connection_.Retry([&] { return Attempt(*request, *result.reply_, deadline); }, deadline);
  if (!status.ok()) return status;
  return result;
}

absl::Status TickStream::Attempt(const v1::StreamTicksRequest& request,
                                 v1::StreamTicksResponse& reply, Deadline deadline) {
  if (call_ == nullptr) call_ = std::make_unique<OpenCall>(connection_, request.tick());
  if (absl::Status status = call_->Exchange(request, reply, deadline); !status.ok()) {
    call_.reset();
    return status;
  }
  return {static_cast<absl::StatusCode>(reply.refusal().code()), reply.refusal().message()};
}

}  // namespace wend::client
