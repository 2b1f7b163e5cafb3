#pragma once

#include <span>

#include "geometry/point.h"
#include "worlds/world.h"

namespace wend {

// Whether `world` is a graph with a room that holds `point`.
bool IsInRoom(const World& world, Point point);

// The length of the shortest line from `from` to `to` that passes through a run of joined rooms in
// order. `nodes` are those rooms' positions; the first room holds `from`, and the last `to`.
double LengthThroughRooms(const World& world, Point from, std::span<const Point> nodes, Point to);

}  // namespace wend
