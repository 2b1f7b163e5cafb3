#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "service/axes.h"
#include "wend/v1/edit.pb.h"
#include "worlds/edit.h"

namespace wend {

// INVALID_ARGUMENT names the first edit that is malformed, counting from 0.
absl::StatusOr<std::vector<Edit>> ReadEdits(
    const google::protobuf::RepeatedPtrField<v1::Edit>& messages, const Axes& axes);

}  // namespace wend
