#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/agent.h"
#include "tactics/bookings.h"

namespace wend {

// What an agent needs to go on in another process. Its route is planned again there, and a member
// of a march makes straight for its slot. Agent says what the fields mean.
struct SavedAgent {
  AgentId id = 0;
  TraitChanges traits;  // All are set.
  Walker::Stance stance;
  Point velocity;
  AgentState state = AgentState::kIdle;
  Point destination;
  Point claim;
  bool under_way = false;
  double waited = 0;
  Order order;
  Quarry quarry;
  bool thwarted = false;
  std::vector<std::string> places;
  std::optional<Booking> slot;
};

}  // namespace wend
