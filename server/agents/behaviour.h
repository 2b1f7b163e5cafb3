#pragma once

#include "agents/agent.h"
#include "agents/lookout.h"
#include "agents/states.h"
#include "runtime/job.h"

namespace wend {

// Changes the agent's state as NextState says, and sets it off on what the new state does. Returns
// false if its state takes no notice of `stimulus`.
bool Stimulate(Agent& agent, Stimulus stimulus);

// Has the agent walk to `destination`, by a route that Think will plan.
void SetOff(Agent& agent, Point destination);

// Lets the agent look about, react, and plan where it must, `seconds` after it last did. It changes
// nothing that `lookout` reads, so all agents can think at once.
void Think(Agent& agent, const Lookout& lookout, double seconds, Job& job);

}  // namespace wend
