#pragma once

#include "absl/status/status.h"
#include "runtime/job.h"
#include "service/backend.h"
#include "wend/v1/layout.pb.h"

namespace wend {

absl::Status HandleGetSearchGraph(Backend& backend, const v1::GetSearchGraphRequest& request,
                                  v1::GetSearchGraphResponse& response, Job& job);

}  // namespace wend
