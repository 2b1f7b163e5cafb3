#pragma once

#include <cstddef>
#include <vector>

#include "geometry/point.h"
#include "tactics/formation.h"

namespace wend {

// Where the shape of `query` puts the slots of `count` units, front rank first. `facing` has
// length 1. A custom shape gives its first offsets, and so fewer slots if it has too few.
std::vector<Point> LayOutShape(const FormationQuery& query, size_t count, double spacing,
                               Point facing);

}  // namespace wend
