#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "formats/load_options.h"
#include "worlds/grid/grid_map.h"

namespace wend {

// INVALID_ARGUMENT if a grid of this size is empty; RESOURCE_EXHAUSTED if it is past a limit.
absl::Status CheckGridSize(int64_t width, int64_t height, const LoadOptions& options);

// A grid of plain ground with the options' cell size, origin and areas, for a reader to fill. The
// size is checked before anything is allocated.
absl::StatusOr<GridMap> BlankGrid(int64_t width, int64_t height, const LoadOptions& options);

}  // namespace wend
