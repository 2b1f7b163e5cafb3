#pragma once

#include <grpcpp/support/byte_buffer.h>

#include "absl/status/status.h"
#include "engine/limits.h"
#include "runtime/job.h"
#include "runtime/seats.h"
#include "service/methods.h"

// From a request's bytes to its reply's. Workers do this, not gRPC's threads, so that a huge
// message holds up nobody and a caller without the token gets nothing parsed.
namespace wend {

// A lane for each world. It looks only at the first field, where encoders put the world's name.
Lane LaneOf(const Method& method, grpc::ByteBuffer& request);

// Parses `request` into an arena and empties it, calls the handler, and fills `reply`.
absl::Status HandleBytes(const Method& method, const Limits& limits, grpc::ByteBuffer& request,
                         grpc::ByteBuffer& reply, Job& job);

// `size` is what message.ByteSizeLong() last returned. Equal messages give equal bytes.
grpc::ByteBuffer Encode(const google::protobuf::Message& message, size_t size);

}  // namespace wend
