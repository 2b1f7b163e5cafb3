#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/snapshot.h"
#include "wend/v1/world.pb.h"

namespace wend {

v1::World Describe(const std::string& name, const Snapshot& snapshot);

// The fields of a description that no tick changes.
void WriteSettings(const WorldSettings& settings, v1::World& message);
absl::StatusOr<WorldSettings> ReadSettings(const v1::World& message);

}  // namespace wend
