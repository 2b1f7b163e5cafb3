#pragma once

#include <span>

#include "agents/agent.h"
#include "runtime/job.h"

namespace wend {

// Shares out a throng that was ordered at one time among the ways that it could take. If all took
// their cheapest paths they would queue at a few corners, while ways hardly longer stayed empty.
//
// Each agent's body is a load on the corners of its route. One that would lose much of its journey
// to the others' load tries a few other corners in sight, and goes by one of them if the longer
// walk and the shorter wait take less time together. Those that come the other way weigh most, and
// then it tries only corners on the hand that it keeps to, so that throngs circle and do not
// collide.
//
// Fewer than a hundred are left as they are. The agents must have just planned their routes.
void SpreadOverDetours(std::span<Agent* const> agents, Job& job);

}  // namespace wend
