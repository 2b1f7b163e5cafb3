#pragma once

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/load_options.h"
#include "worlds/grid/grid_map.h"

// Grids written with a character a cell and a line a row.
namespace wend {

// `#` is wall, `.` is ground, and a digit 1 to 9 is the area of that name and cost. All nine are
// defined whether the grid uses them or not, so that edits can paint them.
absl::StatusOr<GridMap> ReadTextGrid(const File& file, const LoadOptions& options);

// The Moving AI benchmark format: `type`, `height` and `width` lines, `map`, then the rows. `.`,
// `G` and `S` are ground and all else is wall.
absl::StatusOr<GridMap> ReadMovingAiMap(const File& file, const LoadOptions& options);

}  // namespace wend
