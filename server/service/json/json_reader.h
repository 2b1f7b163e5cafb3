#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"

namespace wend {

// The binary form of a message in protobuf's JSON mapping, with the limits of WriteJson. It stands
// in for JsonToBinaryString, which takes longer to read a batch than the server does to answer it,
// and cannot be cancelled.
//
// What it takes, the library takes with the same result, but for a byte-order mark, `{}` for an
// empty list and `[]` for an empty object, which Lua cannot tell apart. It refuses what the library
// takes beyond JSON and the mapping, such as a trailing comma or a null in a list.
//
// INVALID_ARGUMENT names the field or the line at fault. `wanted` is asked every few thousand
// values, and the reading fails once it says no.
absl::StatusOr<std::string> JsonToBinary(std::string_view text,
                                         const google::protobuf::Descriptor& type,
                                         absl::FunctionRef<bool()> wanted);

}  // namespace wend
