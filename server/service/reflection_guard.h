#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_interceptor.h>

#include "absl/strings/match.h"
#include "service/dispatcher.h"

namespace wend {

// gRPC's own reflection service has no hook for a token, so this cancels its calls that lack one
// before it sees their first question.
class ReflectionGuard final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit ReflectionGuard(const Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* call) override {
    if (!absl::StartsWith(call->method(), "/grpc.reflection.")) return nullptr;
    return new Check(dispatcher_, *call->server_context());
  }

 private:
  struct Check final : grpc::experimental::Interceptor {
    Check(const Dispatcher& dispatcher, grpc::ServerContextBase& context)
        : dispatcher(dispatcher), context(context) {}

    void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
      using Hook = grpc::experimental::InterceptionHookPoints;
      if (batch->QueryInterceptionHookPoint(Hook::POST_RECV_INITIAL_METADATA) &&
          !dispatcher.Authenticate(context).ok()) {
        context.TryCancel();
      }
      batch->Proceed();
    }

    const Dispatcher& dispatcher;
    grpc::ServerContextBase& context;
  };

  const Dispatcher& dispatcher_;
};

}  // namespace wend
