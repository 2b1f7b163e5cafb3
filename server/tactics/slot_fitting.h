#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/point.h"
#include "routing/router.h"
#include "runtime/job.h"
#include "worlds/space.h"

namespace wend {

// The units of a formation that have one body.
struct Squad {
  std::shared_ptr<const Router> router;
  Spot goal;  // Where that body stands at the formation's goal.
  size_t units = 0;
};

struct FittedSlot {
  Point point;
  bool moved = false;
  uint32_t squad = 0;  // The one that it was fitted for. It may suit others too.
};

// Puts the `wanted` slots on the ground, at most one for each unit of each squad.
//
// A slot stays where it is if the body fits there and walks to it from the goal with no more detour
// than a pillar causes. Each other moves to the nearest place that keeps `spacing` from the rest,
// where a longer detour counts as distance, several times over: so a slot goes round a wall or to
// another floor only once the goal's side is full. A slot for which there is no place is left out.
std::vector<FittedSlot> FitSlots(std::span<const Point> wanted, double spacing, Point facing,
                                 std::span<const Squad> squads, Job& job);

// Whether a unit of `squad` can stand at `point` and walk there from the goal.
bool Suits(const Squad& squad, Point point);

}  // namespace wend
