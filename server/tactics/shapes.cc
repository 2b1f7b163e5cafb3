#include "tactics/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/angle.h"

namespace wend {
namespace {

// Ranks one behind another, each centred, the first `width` wide and each next `growth` wider.
std::vector<Point> Ranks(size_t count, size_t width, size_t growth, double spacing) {
  std::vector<Point> offsets;
  offsets.reserve(count);
  for (double depth = 0; offsets.size() < count; depth += spacing, width += growth) {
    const size_t abreast = std::min(width, count - offsets.size());
    for (size_t file = 0; file < abreast; ++file) {
      const double across = static_cast<double>(file) - static_cast<double>(abreast - 1) / 2;
      offsets.push_back({-depth, across * spacing});
    }
  }
  const double middle = offsets.back().x / 2;
  for (Point& offset : offsets) offset.x -= middle;
  return offsets;
}

std::vector<Point> Ring(size_t count, double spacing) {
  if (count == 1) return {Point{}};
  const double half_step = std::numbers::pi / static_cast<double>(count);
  const Point step = DirectionAt(2 * half_step);
  std::vector<Point> offsets = {{spacing / (2 * DirectionAt(half_step).y), 0}};
  while (offsets.size() < count) offsets.push_back(Turned(offsets.back(), step));
  return offsets;
}

std::vector<Point> OffsetsOf(const FormationQuery& query, size_t count, double spacing) {
  switch (query.shape) {
    case Shape::kSquare:
      return Ranks(count, static_cast<size_t>(std::ceil(std::sqrt(count))), 0, spacing);
    case Shape::kLine:
      return Ranks(count, count, 0, spacing);
    case Shape::kColumn:
      return Ranks(count, 1, 0, spacing);
    case Shape::kWedge:
      return Ranks(count, 1, 1, spacing);
    case Shape::kCircle:
      return Ring(count, spacing);
    case Shape::kCustom:
      break;
  }
  const auto used = static_cast<ptrdiff_t>(std::min(count, query.offsets.size()));
  return {query.offsets.begin(), query.offsets.begin() + used};
}

}  // namespace

std::vector<Point> LayOutShape(const FormationQuery& query, size_t count, double spacing,
                               Point facing) {
  std::vector<Point> slots = OffsetsOf(query, count, spacing);
  for (Point& slot : slots) slot = query.goal + Turned(slot, facing);
  return slots;
}

}  // namespace wend
