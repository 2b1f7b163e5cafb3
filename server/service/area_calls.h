#pragma once

#include "service/inquiry.h"
#include "wend/v1/tick.pb.h"

namespace wend {

// Answers the request's farthest points, flights, move ranges, flow fields and cost matrices.
void AnswerAreas(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response);

}  // namespace wend
