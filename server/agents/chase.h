#pragma once

#include "agents/agent.h"
#include "agents/lookout.h"

namespace wend {

// The part of Think that picks an enemy, follows it, attacks it and gives it up.
void MindEnemies(Agent& agent, const Lookout& lookout, double seconds);

}  // namespace wend
