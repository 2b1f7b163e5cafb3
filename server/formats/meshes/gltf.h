#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/meshes/level.h"

namespace wend {

// The triangles of the default scene of a glTF 2 or GLB file, the first of `files`, each where its
// node puts it. Buffers come from the file itself or from the other `files`, and images from
// nowhere.
absl::StatusOr<Level> ReadGltf(std::span<const File> files, const LoadOptions& options);

}  // namespace wend
