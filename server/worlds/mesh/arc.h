#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/angle.h"

namespace wend::mesh {

// Arcs become tangents, which turn by 15 degrees at most. They lie outside the arc, by no more than
// kArcExcess times its radius, and are under 0.6% longer.
inline constexpr double kArcStep = std::numbers::pi / 12;
inline constexpr double kArcExcess = 0.0087;

// The unit vector on the left of `direction`.
inline Point LeftOf(Point direction) { return Perpendicular(direction) * (1 / Length(direction)); }

// Calls add(offset from the centre) for each corner of the tangents round an arc that starts at
// the offset `start` and turns by `angle`. There is at least one.
template <typename Add>
void ForEachArcCorner(Point start, double angle, const Add& add) {
  const double steps = std::max(1., std::ceil(std::abs(angle) / kArcStep - 1e-3));
  const Point half_step = DirectionAt(angle / steps / 2);
  const Point step = Turned(half_step, half_step);
  Point corner = Turned(start, half_step) * (1 / half_step.x);
  for (int i = 0; i < steps; ++i, corner = Turned(corner, step)) add(corner);
}

}  // namespace wend::mesh
