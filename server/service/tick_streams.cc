#include "service/tick_streams.h"

#include <chrono>
#include <stop_token>

#include "service/wire.h"
#include "wend/v1/tick.pb.h"

namespace wend {

class TickStreams::Stream final : public Reactor {
 public:
  Stream(TickStreams& streams, const ServedMethod& route) : streams_(streams), route_(route) {}

  // Reads the first tick, unless the stream is refused.
  void Begin(const absl::Status& admitted) {
    route_.calls->Started();
    const std::lock_guard lock(mutex_);
    admitted.ok() ? ReadNext() : End(admitted);
  }

  void Drain() {
    const std::lock_guard lock(mutex_);
    if (state_ == State::kReading) End(DrainingStatus());
  }

  void OnReadDone(bool ok) override {
    {
      const std::lock_guard lock(mutex_);
      if (state_ == State::kEnded) return;
      if (!ok) return End(cancel_.stop_requested() ? absl::CancelledError() : absl::OkStatus());
      state_ = State::kBusy;
    }
    streams_.dispatcher_.Dispatch(route_, request_, reply_, cancel_.get_token(),
                                  [this](const absl::Status& status) { Answer(status); });
  }

  void OnWriteDone(bool ok) override {
    reply_.Clear();
    const std::lock_guard lock(mutex_);
    if (!ok) return End(absl::CancelledError());
    route_.calls->Sent();
    ReadNext();
  }

  void OnCancel() override { cancel_.request_stop(); }

  void OnDone() override {
    {
      const std::lock_guard lock(streams_.mutex_);
      streams_.open_.erase(this);
    }
    streams_.dispatcher_.Close();
    delete this;
  }

 private:
  enum class State { kBusy, kReading, kEnded };

  void Answer(const absl::Status& status) {
    if (IsWrongReplica(status)) {
      const std::lock_guard lock(mutex_);
      return End(status);
    }
    if (!status.ok()) {
      v1::StreamTicksResponse response;
      response.mutable_refusal()->set_code(status.raw_code());
      response.mutable_refusal()->set_message(std::string{status.message()});
      reply_ = Encode(response, response.ByteSizeLong());
    }
    StartWrite(&reply_);
  }

  // These two need `mutex_`. gRPC never runs a reaction inside the call that starts it.
  void ReadNext() {
    if (streams_.dispatcher_.draining()) return End(DrainingStatus());
    state_ = State::kReading;
    StartRead(&request_);
  }

  void End(const absl::Status& status) {
    state_ = State::kEnded;
    route_.calls->Handled(status.code(), std::chrono::steady_clock::now() - began_);
    Finish(GrpcStatus(status));
  }

  TickStreams& streams_;
  const ServedMethod& route_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::stop_source cancel_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer reply_;

  std::mutex mutex_;
  State state_ = State::kBusy;
};

TickStreams::Reactor* TickStreams::Open(const ServedMethod& route,
                                        const grpc::CallbackServerContext& context) {
  auto* stream = new Stream(*this, route);
  {
    const std::lock_guard lock(mutex_);
    open_.insert(stream);
  }
  stream->Begin(dispatcher_.Open(context));
  return stream;
}

void TickStreams::Drain() {
  const std::lock_guard lock(mutex_);
  for (Stream* stream : open_) stream->Drain();
}

}  // namespace wend
