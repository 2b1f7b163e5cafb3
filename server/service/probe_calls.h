#pragma once

#include "service/inquiry.h"
#include "wend/v1/tick.pb.h"

namespace wend {

// Answers a tick's `nearest`, `heights`, `walks` and `random_points`.
void AnswerProbes(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response);

}  // namespace wend
