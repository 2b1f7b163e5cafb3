#include "agents/point_grid.h"

#include <bit>
#include <numeric>

namespace wend {

void PointGrid::Build(std::span<const Point> points, double cell_size) {
  side_ = std::bit_ceil(static_cast<uint32_t>(std::sqrt(2.0 * points.size())) + 1);
  cells_per_unit_ = 1 / cell_size;
  starts_.assign(size_t{side_} * side_ + 1, 0);
  cells_.resize(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    cells_[i] = (CellOf(points[i].y) & (side_ - 1)) * side_ + (CellOf(points[i].x) & (side_ - 1));
    ++starts_[cells_[i]];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  order_.resize(points.size());
  for (auto i = static_cast<uint32_t>(points.size()); i-- > 0;) order_[--starts_[cells_[i]]] = i;
}

}  // namespace wend
