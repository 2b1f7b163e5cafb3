#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include <mutex>

#include "absl/container/flat_hash_set.h"
#include "service/dispatcher.h"

namespace wend {

// The open streams of ticks. Each reads a tick, runs it, writes its answer or its refusal, and then
// reads the next. Thread-safe.
class TickStreams {
 public:
  using Reactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

  explicit TickStreams(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  // The reactor deletes itself when gRPC is done with it.
  Reactor* Open(const ServedMethod& route, const grpc::CallbackServerContext& context);

  // Once the dispatcher is draining, ends the streams that wait for a tick with UNAVAILABLE. The
  // others end when they have answered.
  void Drain();

 private:
  class Stream;

  Dispatcher& dispatcher_;
  std::mutex mutex_;
  absl::flat_hash_set<Stream*> open_;
};

}  // namespace wend
