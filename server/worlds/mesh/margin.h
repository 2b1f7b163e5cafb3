#pragma once

#include <cstdint>
#include <vector>

#include "worlds/mesh/carve.h"
#include "worlds/mesh/floorplan.h"

namespace wend::mesh {

// Stencils that cover the ground of `face` within `margin` lattice units of a wall of `plan`.
//
// The wall nearest to a point is nearest either at right angles or at a corner that juts out, so a
// strip inside each wall and a fan round each such corner cover it all. A strip or fan counts only
// where it spreads from its wall's own face through edges that it touches, which keeps it on its
// floor.
std::vector<Stencil> MarginsOver(const Floorplan& plan, uint32_t face, double margin);

}  // namespace wend::mesh
