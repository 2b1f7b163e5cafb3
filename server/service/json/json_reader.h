#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace wend {

// Fills an empty message from protobuf's JSON mapping, as JsonStringToMessage does but many times
// as quickly, with the limits of WriteJson. It also takes `{}` for an empty list and `[]` for an
// empty object, which Lua cannot tell apart.
//
// INVALID_ARGUMENT names the field or the line at fault. `wanted` is asked every few thousand
// values, and the reading fails once it says no.
absl::Status ReadJson(std::string_view text, google::protobuf::Message& message,
                      absl::FunctionRef<bool()> wanted);

}  // namespace wend
