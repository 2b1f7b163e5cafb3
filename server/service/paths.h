#pragma once

#include "routing/path.h"
#include "service/inquiry.h"
#include "wend/v1/path.pb.h"

namespace wend {

void AnswerPaths(Inquiry& inquiry, PathKind kind, const Repeated<v1::PathQuery>& queries,
                 Repeated<v1::Path>& paths);

template <typename Query>
PathKind KindOf(const Query& message) {
  return message.steps() ? PathKind::kSteps : PathKind::kSmooth;
}

template <typename Query>
Restrictions ReadRestrictions(const Query& message, const Axes& axes) {
  Restrictions restrictions;
  axes.Read(message.blocked(), restrictions.blocked);
  axes.Read(message.no_stop(), restrictions.no_stop);
  return restrictions;
}

v1::Outcome OutcomeMessage(Outcome outcome);

// Fills an empty message with all of `path` but the costs along the way.
void WritePath(const Path& path, Inquiry& inquiry, v1::Path& message);

}  // namespace wend
