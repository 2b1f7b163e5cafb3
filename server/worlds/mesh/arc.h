#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/point.h"

namespace wend::mesh {

// Arcs become tangents, which turn by 15 degrees at most. They lie outside the arc, by no more than
// kArcExcess times its radius, and are under 0.6% longer.
inline constexpr double kArcStep = std::numbers::pi / 12;
inline constexpr double kArcExcess = 0.0087;

// The unit vector on the left of `direction`.
inline Point LeftOf(Point direction) {
  return Point{-direction.y, direction.x} * (1 / Length(direction));
}

// From `a` to `b`, anticlockwise if positive.
inline double AngleBetween(Point a, Point b) { return std::atan2(Cross(a, b), Dot(a, b)); }

// Calls add(offset from the centre) for each corner of the tangents round an arc that starts at
// the offset `start` and turns by `angle`. There is at least one.
template <typename Add>
void ForEachArcCorner(Point start, double angle, const Add& add) {
  const double steps = std::max(1., std::ceil(std::abs(angle) / kArcStep - 1e-3));
  const double step = angle / steps;
  for (int i = 0; i < steps; ++i) {
    const double turn = (i + 0.5) * step;
    add((start * std::cos(turn) + Point{-start.y, start.x} * std::sin(turn)) *
        (1 / std::cos(step / 2)));
  }
}

}  // namespace wend::mesh
