#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.h"

namespace wend {

// The numbers of `points` as the leaves of a k-d tree seen from above, so that each run of two, of
// four and so on is compact. Ties go by number, so the order depends on the points alone.
std::vector<uint32_t> SpatialOrder(std::span<const Point> points);

}  // namespace wend
