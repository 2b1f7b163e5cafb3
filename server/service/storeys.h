#pragma once

#include <vector>

#include "worlds/world.h"

namespace wend {

// The heights at which much of a mesh's ground lies, lowest first: the peaks of a histogram of area
// by height, each well clear of any larger one. Stairs are too small to count.
std::vector<double> StoreysOf(const World& mesh);

}  // namespace wend
