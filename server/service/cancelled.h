#pragma once

#include "absl/status/status.h"

namespace wend {

// What a handler returns once its job no longer continues.
inline absl::Status CancelledStatus() { return absl::CancelledError("the call was cancelled"); }

}  // namespace wend
