#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/journal.h"
#include "store/stored.pb.h"
#include "wend/v1/world.pb.h"
#include "worlds/mesh/mesh_map.h"

// What the store keeps is mostly the API's own messages, so it follows the API as that grows. A
// source is a CreateWorldRequest, and an edit's record is an Edit, or a booking as slots.h has it.
namespace wend {

// The same bytes for requests that build the same world, whatever its name and settings.
std::string RequestRecord(v1::CreateWorldRequest request);
// Its SHA-256.
std::string DigestOf(const std::string& request_record);

// A stored::Source. `baked` is what building the request left in LoadOptions::baked.
std::string SourceRecord(const v1::CreateWorldRequest& request, const std::vector<MeshFace>& baked);
std::vector<MeshFace> BakedFacesOf(const stored::Source& source);

// Each edit says which earlier ones it makes needless.
stored::Entry EntryOf(const Journal::Step& step);

// An EditFilter for the history of `world`, which must outlive it. It refuses hidden paint.
std::function<bool(const stored::Edit&)> EditsThatMatterTo(const World& world);

}  // namespace wend
