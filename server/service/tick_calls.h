#pragma once

#include "absl/status/status.h"
#include "runtime/job.h"
#include "service/backend.h"
#include "wend/v1/tick.pb.h"

// The handlers of the calls that ask and change a world. service.proto says what each does.
namespace wend {

absl::Status HandleFindPaths(Backend& backend, const v1::FindPathsRequest& request,
                             v1::FindPathsResponse& response, Job& job);
absl::Status HandleFindSmoothPaths(Backend& backend, const v1::FindSmoothPathsRequest& request,
                                   v1::FindSmoothPathsResponse& response, Job& job);
absl::Status HandleAssignFormations(Backend& backend, const v1::AssignFormationsRequest& request,
                                    v1::AssignFormationsResponse& response, Job& job);
absl::Status HandleTick(Backend& backend, const v1::TickRequest& request,
                        v1::TickResponse& response, Job& job);
absl::Status HandleStreamedTick(Backend& backend, const v1::StreamTicksRequest& request,
                                v1::StreamTicksResponse& response, Job& job);

}  // namespace wend
