#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace wend {

// Fills an empty message from protobuf's JSON mapping, with the limits of WriteJson. It stands in
// for JsonStringToMessage, which takes about as long to read a batch as the server does to answer
// it, and can be neither cancelled nor held to a budget.
//
// What it takes, the library takes with the same result, but for a byte-order mark, `{}` for an
// empty list and `[]` for an empty object, which Lua cannot tell apart. It refuses what the library
// takes beyond JSON and the mapping, such as a trailing comma or a null in a list.
//
// INVALID_ARGUMENT names the field or the line at fault. `wanted` is asked every few thousand
// values, and the reading fails once it says no.
absl::Status ReadJson(std::string_view text, google::protobuf::Message& message,
                      absl::FunctionRef<bool()> wanted);

}  // namespace wend
