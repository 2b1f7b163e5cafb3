#pragma once

#include <cstddef>
#include <cstdint>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/message.h"

namespace wend {

// How protobuf's binary form holds one value. A tag is a field's number, and then this.
enum class WireType : uint32_t { kVarint = 0, kFixed64 = 1, kDelimited = 2, kFixed32 = 5 };
inline constexpr int kWireTypeBits = 3;

// The API has no field that is a group or a zigzag integer.
inline WireType WireTypeOf(google::protobuf::FieldDescriptor::Type type) {
  using Field = google::protobuf::FieldDescriptor;
  switch (type) {
    case Field::TYPE_FLOAT:
    case Field::TYPE_FIXED32:
    case Field::TYPE_SFIXED32:
      return WireType::kFixed32;
    case Field::TYPE_DOUBLE:
    case Field::TYPE_FIXED64:
    case Field::TYPE_SFIXED64:
      return WireType::kFixed64;
    case Field::TYPE_STRING:
    case Field::TYPE_BYTES:
    case Field::TYPE_MESSAGE:
      return WireType::kDelimited;
    default:
      return WireType::kVarint;
  }
}

// Maps are in order of key, so equal messages give equal bytes. `size` is what
// message.ByteSizeLong() last returned.
inline void SerializeInOrder(const google::protobuf::Message& message, void* bytes, size_t size) {
  google::protobuf::io::ArrayOutputStream array(bytes, static_cast<int>(size));
  google::protobuf::io::CodedOutputStream output(&array);
  output.SetSerializationDeterministic(true);
  message.SerializeWithCachedSizes(&output);
}

}  // namespace wend
