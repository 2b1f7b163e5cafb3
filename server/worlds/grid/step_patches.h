#pragma once

#include <memory>
#include <span>

#include "worlds/grid/grid_space.h"
#include "worlds/patches.h"

namespace wend {

// Space::CutPatches for steps over ground of one cost: a patch is a block of 8 by 8 cells, and each
// gate knows which of them attach to it. Null if the grid is too large.
std::unique_ptr<PatchCutter> CutStepPatches(const GridSpace& space, std::span<const Guest> guests);

}  // namespace wend
