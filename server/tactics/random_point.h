#pragma once

#include <cstdint>

#include "geometry/point.h"
#include "routing/router.h"

namespace wend {

// A place that can be reached from `start`, within `range` of it in a straight line.
//
// Darts thrown at the range are quick and even. Where they all miss, as on a small island, one
// piece of all those in range is drawn, and the body wanders a little from there.
Point RandomPointFrom(const Router& router, const Spot& start, double range, uint64_t seed);

}  // namespace wend
