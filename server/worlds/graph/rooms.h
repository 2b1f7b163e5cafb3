#pragma once

#include "absl/status/status.h"
#include "geometry/box.h"
#include "worlds/graph/graph_parts.h"
#include "worlds/graph/vertices.h"
#include "worlds/place.h"

namespace wend {

class GraphWorld;

// INVALID_ARGUMENT, with the cause, if the room's shape is malformed.
absl::Status CheckRoom(const Room& room);

RoomShape ShapeOf(const Room& room);

// The room as a place, whose position is its node's.
Place PlaceOf(const Room& room);

// Sides this close meet: floats round, and games add them up.
double SeamOf(const Box& room);

// What a room holds. A side that two rooms share belongs to the one on its right, or above it.
Box InsideOf(const Box& room);

// The room whose node `point` stands for, or null.
const RoomShape* RoomAt(const GraphWorld& world, Point point);

// Whether the two share a stretch of a side that is open in both.
bool OpenToEachOther(const RoomShape& one, const RoomShape& other);

}  // namespace wend
