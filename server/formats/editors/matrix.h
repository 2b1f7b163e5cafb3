#pragma once

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/load_options.h"
#include "worlds/grid/grid_map.h"

namespace wend {

// Reads a CSV matrix of numbers, a line a row, separated by commas, semicolons, tabs or blanks. If
// it holds only 0 and 1, 1 is wall; otherwise the options must name the walls. An area that is
// named as a number gets the cells of that number.
absl::StatusOr<GridMap> ReadCsvMatrix(const File& file, const LoadOptions& options);

}  // namespace wend
