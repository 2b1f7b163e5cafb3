#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "formats/editors/editor_map.h"
#include "formats/file.h"

namespace wend {

// Reads an LDtk project, which is the first file; levels in files of their own follow it. Its
// IntGrid values become walls and areas by name. The levels stand at their places in the world,
// with wall between them, and a cell is one of the finest IntGrid layer's.
absl::StatusOr<EditorMap> ReadLdtk(std::span<const File> files, const LoadOptions& options);

}  // namespace wend
