#pragma once

#include <cstdint>
#include <optional>

#include "worlds/mesh/floorplan.h"
#include "worlds/space.h"

namespace wend::mesh {

// Whether `at` is in `region` or on its edge. Exact, dents included.
bool Holds(const Floorplan& plan, uint32_t region, Lattice at);

// Whether `spot` is within a rounding or two of its region's edge.
bool IsAtEdge(const Floorplan& plan, const Spot& spot);

// A vertex of `region` that lies in `box`, if there is one.
std::optional<Lattice> VertexIn(const Floorplan& plan, uint32_t region, const LatticeBox& box);

// For spots within the tolerance of each other: whether a way as short as that joins them. If not,
// they are on different floors, or walls touch between them.
bool AreOnOneSide(const Floorplan& plan, const Spot& one, const Spot& other);

// The spot at `at`, on the ground of `region`.
inline Spot SpotAt(const Floorplan& plan, uint32_t region, Lattice at) {
  return {plan.surface().Lift(plan.OutlineOf(region).face, plan.ToWorld(at)), at, region};
}

// The spot of `region` that is nearest to `point` from above. Empty if the region has no extent.
std::optional<Spot> NearestIn(const Floorplan& plan, uint32_t region, Point point);

// The spot of `face` that is over or under `point`, or within the tolerance of being so. It
// is in no hairline.
std::optional<Spot> SpotOn(const Floorplan& plan, uint32_t face, Point point);

}  // namespace wend::mesh
