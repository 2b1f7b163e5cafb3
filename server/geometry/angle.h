#pragma once

#include <cmath>
#include <numbers>

#include "geometry/point.h"

// Angles from above, anticlockwise. The last bit of the library's sine and arc tangent depends on
// the processor, and a repeatable world must not, so these two are power series.
namespace wend {

// `offset` turned so that what lay along x lies along `facing`, which has length 1.
inline Point Turned(Point offset, Point facing) {
  return {offset.x * facing.x - offset.y * facing.y, offset.x * facing.y + offset.y * facing.x};
}

// Turned by a right angle.
inline Point Perpendicular(Point offset) { return {-offset.y, offset.x}; }

// The cosine and the sine.
inline Point DirectionAt(double angle) {
  angle = std::remainder(angle, 2 * std::numbers::pi);
  Point sum;
  Point term = {1, 0};
  for (int power = 1; power <= 30; ++power) {
    sum = sum + term;
    term = Perpendicular(term) * (angle / power);
  }
  return sum;
}

// From `a` to `b`, up to a half turn either way.
inline double AngleBetween(Point a, Point b) {
  Point way = {std::abs(Dot(a, b)), Cross(a, b)};
  constexpr int kHalvings = 3;
  for (int i = 0; i < kHalvings; ++i) way.x += Length(way);
  const double tangent = way.x > 0 ? way.y / way.x : 0;
  double sum = 0;
  for (int power = 23; power > 0; power -= 2) sum = 1. / power - sum * tangent * tangent;
  const double acute = sum * tangent * (1 << kHalvings);
  return Dot(a, b) >= 0 ? acute : std::copysign(std::numbers::pi, way.y) - acute;
}

}  // namespace wend
