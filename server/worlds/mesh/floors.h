#pragma once

#include <cstdint>
#include <optional>

#include "worlds/mesh/floorplan.h"
#include "worlds/space.h"

// Which floor a point means. These take the plan of the whole surface, so that the answer is the
// same whatever lies on the floor and whoever asks.
namespace wend::mesh {

struct Floor {
  uint32_t face;
  Point point;  // The face's nearest from above.
};

// A point that is no farther than this over or under a floor is plainly on it.
inline double SameFloorRise(const Surface& surface) { return surface.agent_height() / 4; }

// The floor straight over or under `point` that is nearest in height, up to `reach` away.
std::optional<Floor> FloorOver(const Floorplan& whole, Point point, double reach);

// The same up to two agent heights away, which is the floor that an end stands on.
// Empty too if `point` is well clear of that one, and just off the edge of a nearer floor.
std::optional<Floor> FloorAt(const Floorplan& whole, Point point);

// The nearest floor that is within `reach` from above, and within two agent heights.
std::optional<Floor> FloorNear(const Floorplan& whole, Point point, double reach);

// Whether a straight line leads over the surface from `floor` to `point`, which is on `face`.
bool LeadsTo(const Floorplan& whole, const Floor& floor, uint32_t face, Point point);

}  // namespace wend::mesh
