#pragma once

#include <cstdint>

#include "agents/agent.h"
#include "agents/avoidance.h"

namespace wend {

// Both halves of an agent's step of `seconds`. Each touches that agent alone.

// What the agent means to do. `index` is its place in the table, and `clock` the time stepped so
// far.
Disc Intend(Agent& agent, uint32_t index, double clock, double seconds);

// Moves the agent as `steering` says, and keeps count of its headway.
void TakeStep(Agent& agent, const Disc& disc, Steering& steering, double seconds);

}  // namespace wend
