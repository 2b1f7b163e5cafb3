#pragma once

#include "absl/status/status.h"
#include "engine/tick.h"
#include "service/backend.h"
#include "service/movers.h"
#include "wend/v1/tick.pb.h"

namespace wend {

// If the request commands, steps or asks for agents, has `tick` do so and write to `response`. Its
// receipt is the errors and events, as a response. The arguments must outlive the tick's run.
//
// INVALID_ARGUMENT if the step or the kind of report is malformed; RESOURCE_EXHAUSTED if it spawns
// and the server has no memory to spare.
absl::Status AddAgentStage(Backend& backend, const v1::TickRequest& request,
                           const MoverReader& movers, v1::TickResponse& response, Tick& tick);

}  // namespace wend
