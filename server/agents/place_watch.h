#pragma once

#include "agents/agent.h"
#include "geometry/point.h"
#include "worlds/places.h"

namespace wend {

// Has the agent tell of the places that it has left and entered, now that it is at `position`.
void NoticePlaces(Agent& agent, const Places& places, Point position);

// The same for each place that a straight walk leads into, however small, in their order.
void NoticePlacesAlong(Agent& agent, const Places& places, Point from, Point to);

}  // namespace wend
