#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "geometry/point.h"
#include "worlds/areas.h"
#include "worlds/world.h"

namespace wend {

inline constexpr int kLongestGridSide = 32000;

// A grid as a file or a caller gives it.
struct GridMap {
  int width = 0;
  int height = 0;
  std::vector<AreaId> cells;  // Row by row, from row 0.
  Areas areas;
  double cell_size = 1;  // In world units.
  Point origin;          // Where cell (0, 0) has its least corner.
};

// INVALID_ARGUMENT if the map is empty or its parts do not agree; RESOURCE_EXHAUSTED if a side is
// longer than kLongestGridSide.
absl::StatusOr<std::shared_ptr<const World>> MakeGridWorld(const GridMap& map);

}  // namespace wend
