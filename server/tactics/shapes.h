#pragma once

#include <cstddef>
#include <vector>

#include "geometry/point.h"
#include "tactics/formation.h"

namespace wend {

// `offset` turned from above, so that what lay along x lies along `facing`, which has length 1.
inline Point Turned(Point offset, Point facing) {
  return {offset.x * facing.x - offset.y * facing.y, offset.x * facing.y + offset.y * facing.x};
}

// Where the shape of `query` puts the slots of `count` units, front rank first. `facing` has
// length 1. A custom shape gives its first offsets, and so fewer slots if it has too few.
std::vector<Point> LayOutSlots(const FormationQuery& query, size_t count, double spacing,
                               Point facing);

}  // namespace wend
