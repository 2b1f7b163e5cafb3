#pragma once

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/load_options.h"
#include "worlds/grid/grid_map.h"

namespace wend {

// Reads a PNG mask, a pixel a cell. Dark pixels are wall unless the options name other shades
// ("light", "transparent") or colours ("#rrggbb"). An area that is named as a colour gets the
// pixels of that colour.
absl::StatusOr<GridMap> ReadPngMask(const File& file, const LoadOptions& options);

}  // namespace wend
