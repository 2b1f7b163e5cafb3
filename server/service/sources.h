#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/limits.h"
#include "wend/v1/world.pb.h"
#include "worlds/world.h"

namespace wend {

// INVALID_ARGUMENT unless the request has exactly one source, and only options that suit it.
absl::Status CheckSource(const v1::CreateWorldRequest& request);

// Builds the world of a request that is not for a copy, and appends its reader's notes. This can
// take long: `progress` is as in LoadOptions.
absl::StatusOr<std::shared_ptr<const World>> BuildWorld(const v1::CreateWorldRequest& request,
                                                        const Limits& limits,
                                                        std::vector<std::string>& notes,
                                                        std::function<bool(double)> progress);

}  // namespace wend
