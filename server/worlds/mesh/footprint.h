#pragma once

#include <memory>

#include "absl/functional/function_ref.h"
#include "geometry/zone.h"
#include "worlds/mesh/carve.h"
#include "worlds/mesh/surface.h"

namespace wend::mesh {

// Calls visit(face, stencil) for each face that has ground inside `zone`, heights included. Round
// edges become tangents (arc.h). Where the zone's top or bottom cuts through a face that is not a
// plane, the stencil is the convex hull of the ground inside.
void ForEachFootprint(
    const Surface& surface, const Zone& zone, AreaId area,
    absl::FunctionRef<void(uint32_t face, std::shared_ptr<const Stencil> stencil)> visit);

}  // namespace wend::mesh
