#include "service/wire.h"

#include <grpcpp/support/proto_buffer_reader.h>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/world_plan.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace wend {
namespace {

using google::protobuf::Arena;

// Encoding the messages of an arena larger than this would outlast a worker's turn.
constexpr size_t kLongArenaBytes = size_t{4} << 20;

// Ends a parse once the arena passes a budget. Two bytes on the wire can be an empty message of a
// hundred, so a request's size alone does not bound its memory. Others get turns between steps.
class BudgetedReader final : public grpc::ProtoBufferReader {
 public:
  BudgetedReader(grpc::ByteBuffer& bytes, const Arena& arena, size_t budget, Job& job)
      : ProtoBufferReader(&bytes), arena_(arena), budget_(budget), job_(job) {}

  bool over_budget() const { return arena_.SpaceAllocated() > budget_; }

  bool Next(const void** data, int* size) override {
    constexpr int kLongestStep = 1 << 15;
    if (over_budget() || !job_.Continue() || !ProtoBufferReader::Next(data, size)) return false;
    if (*size > kLongestStep) BackUp(std::exchange(*size, kLongestStep) - kLongestStep);
    return true;
  }

 private:
  const Arena& arena_;
  const size_t budget_;
  Job& job_;
};

absl::Status Decode(grpc::ByteBuffer& bytes, const Limits& limits, const Arena& arena,
                    google::protobuf::Message& request, Job& job) {
  BudgetedReader reader(bytes, arena, (64 + 8 * limits.max_request_mb) << 20, job);
  const bool parsed = reader.status().ok() && request.ParseFromZeroCopyStream(&reader);
  if (reader.over_budget()) {
    return absl::ResourceExhaustedError(
        "once parsed, the request is past eight times the limit that --max_request_mb sets");
  }
  if (!job.Continue()) return absl::CancelledError("the call was cancelled");
  if (parsed) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the request is not a well-formed ", request.GetTypeName()));
}

// A batch's messages take about this many times its bytes, and one block then holds most of them.
google::protobuf::ArenaOptions ArenaOptionsFor(size_t request_bytes) {
  constexpr size_t kGrowth = 16;
  google::protobuf::ArenaOptions options;
  options.max_block_size = size_t{1} << 20;
  options.start_block_size =
      std::clamp<size_t>(request_bytes * kGrowth, 4096, options.max_block_size);
  return options;
}

void RunLong(bool is_long, Job& job, absl::FunctionRef<void()> work) {
  is_long ? job.Aside(work) : work();
}

}  // namespace

Lane LaneOf(const Method& method, grpc::ByteBuffer& request) {
  constexpr uint32_t kFirstFieldTag = 1 << 3 | 2;
  grpc::ProtoBufferReader reader(&request);
  google::protobuf::io::CodedInputStream input(&reader);
  uint32_t size = 0;
  const auto enter_first_field = [&] {
    return input.ReadTag() == kFirstFieldTag && input.ReadVarint32(&size);
  };
  if (method.kind != Method::Kind::kUnary && !enter_first_field()) return 0;
  std::string world;
  if (!enter_first_field() || size > kLongestWorldName) return 0;
  input.ReadString(&world, static_cast<int>(size));
  return std::hash<std::string>()(world);
}

absl::Status HandleBytes(const Method& method, const Limits& limits, grpc::ByteBuffer& request,
                         grpc::ByteBuffer& reply, Job& job) {
  Arena arena(ArenaOptionsFor(request.Length()));
  google::protobuf::Message& asked = *method.request_type->New(&arena);
  google::protobuf::Message& answered = *method.response_type->New(&arena);
  absl::Status status = Decode(request, limits, arena, asked, job);
  request.Clear();
  if (status.ok()) status = method.handle(asked, answered, job);
  if (!status.ok()) return status;
  RunLong(arena.SpaceAllocated() > kLongArenaBytes, job, [&] {
    const size_t reply_bytes = answered.ByteSizeLong();
    status = CheckReplySize(reply_bytes, limits);
    if (status.ok()) reply = Encode(answered, reply_bytes);
  });
  return status;
}

grpc::ByteBuffer Encode(const google::protobuf::Message& message, size_t size) {
  grpc::Slice slice(size);
  {
    google::protobuf::io::ArrayOutputStream array(const_cast<uint8_t*>(slice.begin()),
                                                  static_cast<int>(size));
    google::protobuf::io::CodedOutputStream output(&array);
    output.SetSerializationDeterministic(true);
    message.SerializeWithCachedSizes(&output);
  }
  return {&slice, 1};
}

}  // namespace wend
