#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include <chrono>
#include <stop_token>

#include "service/dispatcher.h"

namespace wend {

// One unary call, from its request to its status. It deletes itself when gRPC is done with it.
class UnaryCall final : public grpc::ServerUnaryReactor {
 public:
  UnaryCall(Dispatcher& dispatcher, const ServedMethod& route,
            const grpc::CallbackServerContext& context, const grpc::ByteBuffer& request,
            grpc::ByteBuffer& reply)
      : dispatcher_(dispatcher), route_(route), context_(context), request_(request) {
    route.calls->Started();
    if (const absl::Status status = dispatcher.Open(context); !status.ok()) {
      End(status);
      return;
    }
    dispatcher.Dispatch(route, request_, reply, cancel_.get_token(),
                        [this](const absl::Status& status) { End(status); });
  }

  // gRPC calls this when the deadline passes, too.
  void OnCancel() override { cancel_.request_stop(); }
  void OnDone() override {
    dispatcher_.Close();
    delete this;
  }

 private:
  void End(const absl::Status& status) {
    const bool late =
        absl::IsCancelled(status) && context_.deadline() <= std::chrono::system_clock::now();
    if (status.ok()) route_.calls->Sent();
    route_.calls->Handled(late ? absl::StatusCode::kDeadlineExceeded : status.code(),
                          std::chrono::steady_clock::now() - began_);
    Finish(GrpcStatus(status));
  }

  Dispatcher& dispatcher_;
  const ServedMethod& route_;
  const grpc::CallbackServerContext& context_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  grpc::ByteBuffer request_;
  std::stop_source cancel_;
};

}  // namespace wend
