#include "geometry/spatial_order.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "geometry/box.h"

namespace wend {
namespace {

void SplitAtMedians(std::span<const Point> points, std::span<uint32_t> items) {
  if (items.size() <= 1) return;
  Box spread;
  for (const uint32_t item : items) spread.Include(points[item]);
  const Point size = spread.max - spread.min;
  const auto axis = size.x >= size.y ? &Point::x : &Point::y;
  const size_t half = std::bit_floor(items.size() - 1);
  std::ranges::nth_element(items, items.begin() + static_cast<ptrdiff_t>(half), {},
                           [&](uint32_t item) { return std::pair(points[item].*axis, item); });
  SplitAtMedians(points, items.first(half));
  SplitAtMedians(points, items.subspan(half));
}

}  // namespace

std::vector<uint32_t> SpatialOrder(std::span<const Point> points) {
  std::vector<uint32_t> order(points.size());
  std::ranges::iota(order, 0);
  SplitAtMedians(points, order);
  return order;
}

}  // namespace wend
