#pragma once

#include "absl/status/status.h"
#include "runtime/job.h"
#include "service/backend.h"
#include "wend/v1/layout.pb.h"

// The calls that show a world to a viewer. None of them changes it.
namespace wend {

absl::Status HandleGetLayout(Backend& backend, const v1::GetLayoutRequest& request,
                             v1::GetLayoutResponse& response, Job& job);

absl::Status HandleGetAgents(Backend& backend, const v1::GetAgentsRequest& request,
                             v1::GetAgentsResponse& response, Job& job);

}  // namespace wend
