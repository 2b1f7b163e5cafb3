#pragma once

#include "absl/status/status.h"
#include "runtime/job.h"
#include "service/backend.h"
#include "wend/v1/ground.pb.h"

namespace wend {

absl::Status HandleGetGround(Backend& backend, const v1::GetGroundRequest& request,
                             v1::GetGroundResponse& response, Job& job);

}  // namespace wend
