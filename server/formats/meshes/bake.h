#pragma once

#include <span>

#include "absl/status/status.h"
#include "formats/load_options.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {

// Adds to `map` the surface that the options' agent can walk on among `triangles`, which have z up.
// It is baked a tile at a time, so memory does not grow with the level's extent, and tiles that
// hold nothing cost nothing. INVALID_ARGUMENT names an option that is out of range.
absl::Status Bake(std::span<const Triangle> triangles, const LoadOptions& options, MeshMap& map);

}  // namespace wend
