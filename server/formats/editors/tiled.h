#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "formats/editors/editor_map.h"
#include "formats/file.h"

namespace wend {

// Reads a Tiled map, which is the first file; its tilesets and templates follow it. Layers paint
// their areas from the bottom up, and a wall in any layer stays a wall. An infinite map is cut to
// the tiles that it has. Named objects become places.
absl::StatusOr<EditorMap> ReadTiled(std::span<const File> files, const LoadOptions& options);

// Whether the file is a tileset or a template in JSON.
bool IsTiledPart(const File& file);

}  // namespace wend
