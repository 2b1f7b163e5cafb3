#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/meshes/level.h"

namespace wend {

// The vertices and faces of a Wavefront OBJ file, the first of `files`. All else in it is passed
// over, and no material library is looked for.
absl::StatusOr<Level> ReadObj(std::span<const File> files, const LoadOptions& options);

}  // namespace wend
