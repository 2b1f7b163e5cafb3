#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "formats/load_options.h"
#include "formats/meshes/bake_tile.h"

namespace wend {

// Bakes `tiles` on the calling thread and on whatever cores are idle, and appends their faces in
// order. Only the calling thread reports progress. The error is that of the first tile to have one.
absl::Status BakeTiles(std::span<const BakeTile> tiles, const LoadOptions& options,
                       std::vector<MeshFace>& faces);

}  // namespace wend
