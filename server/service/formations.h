#pragma once

#include "absl/status/status.h"
#include "engine/limits.h"
#include "service/inquiry.h"
#include "tactics/formation.h"
#include "wend/v1/formation.pb.h"

namespace wend {

// All of the query but its units.
absl::StatusOr<FormationQuery> ReadFormationLayout(const v1::FormationQuery& message,
                                                   const Axes& axes);

// RESOURCE_EXHAUSTED if a formation has too many units or offsets.
absl::Status CheckFormationSizes(const Repeated<v1::FormationQuery>& queries, const Limits& limits);

void AnswerFormations(Inquiry& inquiry, const Repeated<v1::FormationQuery>& queries,
                      Repeated<v1::Formation>& formations);

}  // namespace wend
