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

// Parsing or encoding more than this would outlast a worker's turn.
constexpr size_t kLongMessageBytes = size_t{256} << 10;

// Ends a parse once the arena passes a budget. Two bytes on the wire can be an empty message of a
// hundred, so a request's size alone does not bound its memory.
class BudgetedReader final : public grpc::ProtoBufferReader {
 public:
  BudgetedReader(grpc::ByteBuffer& bytes, const Arena& arena, size_t budget)
      : ProtoBufferReader(&bytes), arena_(arena), budget_(budget) {}

  bool over_budget() const { return arena_.SpaceAllocated() > budget_; }

  bool Next(const void** data, int* size) override {
    constexpr int kLongestStep = 1 << 18;
    if (over_budget() || !ProtoBufferReader::Next(data, size)) return false;
    if (*size > kLongestStep) BackUp(std::exchange(*size, kLongestStep) - kLongestStep);
    return true;
  }

 private:
  const Arena& arena_;
  const size_t budget_;
};

absl::Status Decode(grpc::ByteBuffer& bytes, const Limits& limits, const Arena& arena,
                    google::protobuf::Message& request) {
  BudgetedReader reader(bytes, arena, (64 + 8 * limits.max_request_mb) << 20);
  const bool parsed = reader.status().ok() && request.ParseFromZeroCopyStream(&reader);
  if (reader.over_budget()) {
    return absl::ResourceExhaustedError(
        "once parsed, the request is past eight times the limit that --max_request_mb sets");
  }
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
  const size_t request_bytes = request.Length();
  Arena arena(ArenaOptionsFor(request_bytes));
  google::protobuf::Message& asked = *method.request_type->New(&arena);
  google::protobuf::Message& answered = *method.response_type->New(&arena);
  absl::Status status;
  RunLong(request_bytes > kLongMessageBytes, job,
          [&] { status = Decode(request, limits, arena, asked); });
  request.Clear();
  if (status.ok()) status = method.handle(asked, answered, job);
  if (!status.ok()) return status;
  RunLong(arena.SpaceAllocated() > 16 * kLongMessageBytes, job, [&] {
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
