#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.h"

namespace wend {

// Points sorted into square cells, for finding those near a place. The grid wraps round, so its
// size depends on the number of points and not on how far apart they lie.
class PointGrid {
 public:
  void Build(std::span<const Point> points, double cell_size);

  // The indexes of the points, cell by cell.
  std::span<const uint32_t> order() const { return order_; }

  // Calls visit(begin, end) with stretches of order() that hold every point within `reach` of
  // `centre`, each once, and others too.
  template <typename Visit>
  void ForRunsNear(Point centre, double reach, const Visit& visit) const {
    const auto [column, columns] = CellsAlong(centre.x, reach);
    const auto [row, rows] = CellsAlong(centre.y, reach);
    const uint32_t before_wrap = std::min(columns, side_ - column);
    for (uint32_t i = 0; i < rows; ++i) {
      const uint32_t* starts = &starts_[((row + i) & (side_ - 1)) * size_t{side_}];
      visit(starts[column], starts[column + before_wrap]);
      if (before_wrap < columns) visit(starts[0], starts[columns - before_wrap]);
    }
  }

 private:
  struct Cells {
    uint32_t first;
    uint32_t count;
  };

  // Counted from far to the left, so that dropping the fraction rounds down.
  uint64_t CellOf(double coordinate) const {
    constexpr double kFar = 0x1p40;
    return static_cast<int64_t>(std::clamp(coordinate * cells_per_unit_, -kFar, kFar) + kFar);
  }

  Cells CellsAlong(double coordinate, double reach) const {
    const uint64_t first = CellOf(coordinate - reach);
    const uint64_t count = std::min<uint64_t>(CellOf(coordinate + reach) - first + 1, side_);
    return {static_cast<uint32_t>(first & (side_ - 1)), static_cast<uint32_t>(count)};
  }

  uint32_t side_ = 1;  // In cells: a power of two.
  double cells_per_unit_ = 1;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> cells_;
  std::vector<uint32_t> order_;
};

}  // namespace wend
