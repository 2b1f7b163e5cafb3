#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include <chrono>
#include <stop_token>

#include "service/dispatcher.h"

namespace wend {

// One unary call, from its request to its status. It deletes itself when gRPC is done with it.
template <typename Reactor>
class UnaryCall : public Reactor {
 public:
  // gRPC calls this when the deadline passes, too.
  void OnCancel() override { cancel_.request_stop(); }
  void OnDone() override {
    dispatcher_.Close();
    delete this;
  }

 protected:
  UnaryCall(Dispatcher& dispatcher, const ServedMethod& route,
            const grpc::CallbackServerContext& context)
      : dispatcher_(dispatcher), route_(route), context_(context) {}

  // Ends the call and returns false if it may not go on.
  bool Open() {
    route_.calls->Started();
    const absl::Status status = dispatcher_.Open(context_);
    if (!status.ok()) End(status);
    return status.ok();
  }

  void Answer(grpc::ByteBuffer& request, grpc::ByteBuffer& reply) {
    dispatcher_.Dispatch(route_, request, reply, cancel_.get_token(),
                         [this](const absl::Status& status) { End(status); });
  }

 private:
  // Ends the call with the reply that Answer filled.
  virtual void Reply() = 0;

  void End(const absl::Status& status) {
    const bool late =
        absl::IsCancelled(status) && context_.deadline() <= std::chrono::system_clock::now();
    if (status.ok()) route_.calls->Sent();
    route_.calls->Handled(late ? absl::StatusCode::kDeadlineExceeded : status.code(),
                          std::chrono::steady_clock::now() - began_);
    status.ok() ? Reply() : this->Finish(GrpcStatus(status));
  }

  Dispatcher& dispatcher_;
  const ServedMethod& route_;
  const grpc::CallbackServerContext& context_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::stop_source cancel_;
};

// For a server that is open to all. gRPC reads the request before it tells of the call, which saves
// a hop between threads.
class OpenCall final : public UnaryCall<grpc::ServerUnaryReactor> {
 public:
  // `request` is null if the caller sent no message.
  OpenCall(Dispatcher& dispatcher, const ServedMethod& route,
           const grpc::CallbackServerContext& context, const grpc::ByteBuffer* request,
           grpc::ByteBuffer& reply)
      : UnaryCall(dispatcher, route, context) {
    if (request != nullptr) request_ = *request;
    if (Open()) Answer(request_, reply);
  }

 private:
  void Reply() override { Finish(grpc::Status::OK); }

  grpc::ByteBuffer request_;
};

// For a server with a token. It is a stream to gRPC, and the same on the wire, so the request is
// read only once the headers have passed.
class GuardedCall final
    : public UnaryCall<grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>> {
 public:
  GuardedCall(Dispatcher& dispatcher, const ServedMethod& route,
              const grpc::CallbackServerContext& context)
      : UnaryCall(dispatcher, route, context) {
    if (Open()) StartRead(&request_);
  }

  void OnReadDone(bool /*ok*/) override { Answer(request_, reply_); }

 private:
  void Reply() override { StartWriteAndFinish(&reply_, {}, grpc::Status::OK); }

  grpc::ByteBuffer request_;
  grpc::ByteBuffer reply_;
};

}  // namespace wend
