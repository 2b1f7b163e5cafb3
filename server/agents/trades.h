#pragma once

#include "agents/agent.h"
#include "tactics/bookings.h"

namespace wend {

// Lets an agent that is held up on the way to its slot swap with a neighbour that has arrived at
// the same place, since slots may lie too close for anyone to pass between them. Each swap lowers
// the sum of the squared distances to the slots, so swaps never undo each other.
void TradeSlots(AgentTable& table, Bookings& bookings);

}  // namespace wend
