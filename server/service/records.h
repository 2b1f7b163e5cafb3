#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/snapshot.h"
#include "store/layers.h"
#include "wend/v1/world.pb.h"
#include "worlds/world.h"

// What the store keeps is the API's own messages, so it follows the API as that grows. A source is
// a CreateWorldRequest, settings are the fields of a World that WriteSettings sets, and an edit is
// an Edit.
namespace wend {

// The same bytes for requests that build the same world, whatever its name and settings.
std::string SourceRecord(v1::CreateWorldRequest request);

void WriteSettings(const WorldSettings& settings, v1::World& message);
absl::StatusOr<WorldSettings> ReadSettings(const v1::World& message);

// Says which earlier edits `record` makes needless. `before` is the world before its tick. The
// result points into `record`.
StoredEdit KeyedEdit(const std::string& record, const World& before);

}  // namespace wend
