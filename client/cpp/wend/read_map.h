#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "wend/v1/world.pb.h"

namespace wend::client {

// Adds to `request` a map and the tilesets, templates, levels and buffers that it refers to, and
// names the world after the map unless it has a name. Link wend::read_map, which is apart from
// wend::client because it brings the engine's file readers.
absl::StatusOr<v1::CreateWorldRequest> ReadMap(const std::filesystem::path& map,
                                               v1::CreateWorldRequest request = {});

}  // namespace wend::client
