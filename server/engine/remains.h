#pragma once

#include <string>
#include <utility>
#include <vector>

#include "agents/saved_agent.h"

namespace wend {

// What a world holds besides its snapshot, as it leaves one engine or enters another.
struct Remains {
  std::vector<SavedAgent> agents;
  std::vector<std::pair<std::string, std::string>> requests;  // Ids and receipts, oldest first.
  bool agents_lost = false;                                   // See TickResult.
};

}  // namespace wend
