#pragma once

#include <memory>
#include <numbers>
#include <vector>

#include "absl/status/statusor.h"
#include "geometry/point.h"
#include "worlds/areas.h"
#include "worlds/world.h"

namespace wend {

inline constexpr int kLongestGridSide = 32000;

// What paths of cell steps cost. Smooth paths take no notice.
struct StepRules {
  double diagonal = std::numbers::sqrt2;  // The length of a diagonal step, in cells.
  bool charge_entered = false;  // A step costs as the cell that it enters, not the mean of the two.

  friend bool operator==(const StepRules&, const StepRules&) = default;

  // How the costs of a unit of length in a step's two cells make that of the step.
  double Blend(double left, double entered) const {
    return charge_entered ? entered : (left + entered) / 2;
  }
};

// A grid as a file or a caller gives it.
struct GridMap {
  int width = 0;
  int height = 0;
  std::vector<AreaId> cells;  // Row by row, from row 0.
  Areas areas;
  double cell_size = 1;  // In world units.
  Point origin;          // Where cell (0, 0) has its least corner.
  StepRules step_rules;
};

// INVALID_ARGUMENT if such a grid is empty; RESOURCE_EXHAUSTED if a side is past kLongestGridSide.
absl::Status CheckGridSides(int64_t width, int64_t height);

// The same errors, or INVALID_ARGUMENT if the map's parts do not agree.
absl::StatusOr<std::shared_ptr<const World>> MakeGridWorld(const GridMap& map);

}  // namespace wend
