#include "service/raw_service.h"

#include <grpcpp/impl/codegen/server_callback_handlers.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "service/unary_call.h"
#include "service/upload_call.h"

namespace wend {
namespace {

using grpc::ByteBuffer;

grpc::internal::MethodHandler* UnaryHandler(const ServedMethod& route, Dispatcher& dispatcher) {
  return new grpc::internal::CallbackUnaryHandler<ByteBuffer, ByteBuffer>(
      [&](grpc::CallbackServerContext* context, const ByteBuffer* request, ByteBuffer* reply) {
        return new OpenCall(dispatcher, route, *context, request, *reply);
      });
}

grpc::internal::MethodHandler* StreamHandler(const ServedMethod& route, Backend& backend,
                                             Dispatcher& dispatcher, TickStreams& streams) {
  return new grpc::internal::CallbackBidiHandler<ByteBuffer, ByteBuffer>(
      [&](grpc::CallbackServerContext* context) -> TickStreams::Reactor* {
        if (route.method.kind == Method::Kind::kUnary) {
          return new GuardedCall(dispatcher, route, *context);
        }
        return route.method.kind == Method::Kind::kUpload
                   ? OpenUpload(backend, dispatcher, route, *context)
                   : streams.Open(route, *context);
      });
}

}  // namespace

RawService::RawService(Backend& backend, Dispatcher& dispatcher, TickStreams& streams) {
  using grpc::internal::RpcMethod;
  for (Method& method : MethodsOf(backend)) {
    const bool unary = method.kind == Method::Kind::kUnary;
    const int index = static_cast<int>(routes_.size());
    ServedMethod& route = routes_.emplace_back();
    route.path = absl::StrCat("/", kServiceName, "/", method.name);
    route.calls =
        backend.metrics.AddMethod(kServiceName, method.name, unary ? "unary" : "bidi_stream");
    route.method = std::move(method);
    const bool open = unary && !dispatcher.needs_token();
    AddMethod(new grpc::internal::RpcServiceMethod(
        route.path.c_str(), open ? RpcMethod::NORMAL_RPC : RpcMethod::BIDI_STREAMING, nullptr));
    MarkMethodRawCallback(index, open ? UnaryHandler(route, dispatcher)
                                      : StreamHandler(route, backend, dispatcher, streams));
  }
}

}  // namespace wend
