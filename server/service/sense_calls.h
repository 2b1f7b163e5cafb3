#pragma once

#include "service/inquiry.h"
#include "wend/v1/tick.pb.h"

namespace wend {

// Answers the request's sights, watches and noises.
void AnswerSenses(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response);

}  // namespace wend
