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
#include "service/cancelled.h"
#include "service/json/binary_form.h"
#include "service/json/json_reader.h"
#include "service/json/json_writer.h"
#include "service/whole_buffer.h"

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

// Where the name follows the first "world" key. At worst a call waits in another world's lane.
Lane LaneOfJson(std::string_view json) {
  constexpr std::string_view kKey = R"("world")";
  const size_t key = json.find(kKey);
  if (key == std::string_view::npos) return 0;
  json = json.substr(key + kKey.size(), 2 * kLongestWorldName);
  json.remove_prefix(json.find('"') + 1);
  return std::hash<std::string_view>()(json.substr(0, json.find('"')));
}

absl::Status Reply(const google::protobuf::Message& message, Encoding encoding,
                   const Limits& limits, grpc::ByteBuffer& reply) {
  const size_t size = message.ByteSizeLong();
  if (absl::Status status = CheckReplySize(size, limits); !status.ok()) return status;
  reply = encoding == Encoding::kJson ? WholeBuffer::Of(WriteJson(message)) : Encode(message, size);
  return CheckReplySize(reply.Length(), limits);
}

absl::Status Decode(grpc::ByteBuffer& bytes, Encoding encoding, const Limits& limits,
                    const Arena& arena, google::protobuf::Message& request, Job& job) {
  if (encoding == Encoding::kJson && bytes.Length() > 0) {
    absl::StatusOr<std::string> binary = JsonToBinary(
        WholeBuffer(bytes).view(), *request.GetDescriptor(), [&job] { return job.Continue(); });
    if (!binary.ok()) return job.Continue() ? binary.status() : CancelledStatus();
    bytes = WholeBuffer::Of(*std::move(binary));
  }
  BudgetedReader reader(bytes, arena, (64 + 8 * limits.max_request_mb) << 20, job);
  const bool parsed = reader.status().ok() && request.ParseFromZeroCopyStream(&reader);
  if (reader.over_budget()) {
    return absl::ResourceExhaustedError(
        "once parsed, the request is past eight times the limit that --max_request_mb sets");
  }
  if (!job.Continue()) return CancelledStatus();
  return parsed ? absl::OkStatus()
                : absl::InvalidArgumentError(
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
  if (method.encoding == Encoding::kJson) return LaneOfJson(WholeBuffer(request).view());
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
  return input.ReadString(&world, static_cast<int>(size)) ? std::hash<std::string>()(world) : 0;
}

absl::Status HandleBytes(const Method& method, const Limits& limits, grpc::ByteBuffer& request,
                         grpc::ByteBuffer& reply, Job& job) {
  Arena arena(ArenaOptionsFor(request.Length()));
  google::protobuf::Message& asked = *method.request_type->New(&arena);
  google::protobuf::Message& answered = *method.response_type->New(&arena);
  absl::Status status = Decode(request, method.encoding, limits, arena, asked, job);
  request.Clear();
  if (status.ok()) status = method.handle(asked, answered, job);
  if (!status.ok()) return status;
  RunLong(arena.SpaceAllocated() > kLongArenaBytes, job,
          [&] { status = Reply(answered, method.encoding, limits, reply); });
  return status;
}

grpc::ByteBuffer Encode(const google::protobuf::Message& message, size_t size) {
  grpc::Slice slice(size);
  SerializeInOrder(message, const_cast<uint8_t*>(slice.begin()), size);
  return {&slice, 1};
}

}  // namespace wend
