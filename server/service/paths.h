#pragma once

#include "routing/path.h"
#include "service/inquiry.h"
#include "wend/v1/path.pb.h"

namespace wend {

void AnswerPaths(Inquiry& inquiry, PathKind kind, const Repeated<v1::PathQuery>& queries,
                 Repeated<v1::Path>& paths);

v1::Outcome OutcomeMessage(Outcome outcome);

// Fills an empty message with all of `path` but the costs along the way.
void WritePath(const Path& path, Inquiry& inquiry, v1::Path& message);

}  // namespace wend
