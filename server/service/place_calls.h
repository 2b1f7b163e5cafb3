#pragma once

#include "engine/tick.h"
#include "service/inquiry.h"
#include "wend/v1/tick.pb.h"

namespace wend {

// Has `tick`, in its world's turn, make the request's releases and reservations, and tell
// `response` of them and of the slots that its edits moved. The arguments must outlive the tick.
void AddBookingStage(const v1::TickRequest& request, const MoverReader& movers,
                     v1::TickResponse& response, Tick& tick);

// Adds the paths to the reservations, and answers the request's other queries about places.
void AnswerPlaces(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response);

}  // namespace wend
