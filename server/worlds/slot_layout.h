#pragma once

#include <vector>

#include "geometry/point.h"
#include "worlds/place.h"

namespace wend {

// Slots for a place that gives none, best first, on a square lattice through `anchor`. The ground
// is not looked at, so a slot keeps its number through edits, and there are more than the capacity,
// to stand in for those that are buried. In a region the first few are as far apart as lets them
// all fit. `place` has its position and spacing set.
std::vector<Point> LayOutSlots(const Place& place, Point anchor);

// The spacing for bodies of no size: 1, but more in a large region, so that one measured in pixels
// has no slot for each, and less where the capacity would not fit.
double SpacingOfPoints(const Place& place);

}  // namespace wend
