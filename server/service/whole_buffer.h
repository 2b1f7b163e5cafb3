#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <string>
#include <string_view>
#include <utility>

namespace wend {

// The bytes of a buffer that is in one slice, as those of calls over HTTP are.
class WholeBuffer {
 public:
  static grpc::ByteBuffer Of(std::string bytes) {
    auto* held = new std::string(std::move(bytes));
    const auto release = [](void* text) { delete static_cast<std::string*>(text); };
    const grpc::Slice slice(held->data(), held->size(), release, held);
    return {&slice, 1};
  }

  // A buffer with no slice is empty.
  explicit WholeBuffer(const grpc::ByteBuffer& buffer) { buffer.TrySingleSlice(&slice_); }

  std::string_view view() const {
    return {reinterpret_cast<const char*>(slice_.begin()), slice_.size()};
  }

 private:
  grpc::Slice slice_;
};

}  // namespace wend
