#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include "service/backend.h"
#include "service/dispatcher.h"

namespace wend {

// Serves one UploadWorld stream: gathers its messages into a request, makes the world, and reports
// progress meanwhile. It holds no thread while it waits for the caller. The reactor deletes itself
// when gRPC is done with it.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* OpenUpload(
    Backend& backend, Dispatcher& dispatcher, const ServedMethod& route,
    const grpc::CallbackServerContext& context);

}  // namespace wend
