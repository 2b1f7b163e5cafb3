#pragma once

#include <cstddef>

#include "service/inquiry.h"
#include "wend/v1/path_columns.pb.h"

namespace wend {

// How many paths `query` asks for: none if it is malformed.
size_t CountRows(const v1::PathColumnsQuery& query, const Axes& axes);

void AnswerPathColumns(Inquiry& inquiry, const Repeated<v1::PathColumnsQuery>& queries,
                       Repeated<v1::PathColumns>& answers);

}  // namespace wend
