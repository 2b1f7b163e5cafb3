#include "worlds/grid/grid_map.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "worlds/grid/grid_world.h"

namespace wend {

absl::Status CheckGridSides(int64_t width, int64_t height) {
  const std::string grid = absl::StrCat("a grid of ", width, " by ", height, " cells");
  if (width <= 0 || height <= 0) return absl::InvalidArgumentError(grid + " is empty");
  if (std::max(width, height) <= kLongestGridSide) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(grid, " is too large: a side has ", kLongestGridSide, " at most"));
}

absl::StatusOr<std::shared_ptr<const World>> MakeGridWorld(const GridMap& map) {
  if (absl::Status status = CheckGridSides(map.width, map.height); !status.ok()) return status;
  if (map.cells.size() != static_cast<size_t>(map.width) * map.height) {
    return absl::InvalidArgumentError(absl::StrCat("a grid of ", map.width, " by ", map.height,
                                                   " cannot have ", map.cells.size(), " cells"));
  }
  if (const AreaId last = std::ranges::max(map.cells); last >= map.areas.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("a cell has area ", last, ", which is not defined"));
  }
  constexpr double kSmallestCell = 1e-6F;
  constexpr double kLargestCell = 1e6;
  if (std::isnan(map.cell_size) || map.cell_size < kSmallestCell || map.cell_size > kLargestCell) {
    return absl::InvalidArgumentError(
        absl::StrCat("the cell size must be from 1e-6 to 1e6, not ", map.cell_size));
  }
  // Farther out, the floats of a request could not tell the parts of a cell apart.
  constexpr double kFarthestOrigin = 1e6;
  if (!IsFinite(map.origin) || Length(map.origin) > kFarthestOrigin * map.cell_size) {
    return absl::InvalidArgumentError("the origin must be within a million cells of zero");
  }
  constexpr double kDearestDiagonal = 100;
  if (const double diagonal = map.step_rules.diagonal;
      std::isnan(diagonal) || diagonal < 1 || diagonal > kDearestDiagonal) {
    return absl::InvalidArgumentError(
        absl::StrCat("a diagonal must cost from 1 to 100, not ", diagonal));
  }
  return std::make_shared<const GridWorld>(map);
}

}  // namespace wend
