#pragma once

#include "absl/status/statusor.h"
#include "agents/commands.h"
#include "service/inquiry.h"
#include "wend/v1/agent.pb.h"

namespace wend {

// Fails for a command that cannot be read. What it asks for is checked when it is applied.
absl::StatusOr<AgentCommand> ReadAgentCommand(const v1::AgentCommand& message,
                                              const Inquiry& inquiry);

}  // namespace wend
