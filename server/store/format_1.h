#pragma once

#include "store/database.h"

namespace wend {

// Rewrites the SQL tables of format 1 as rows, and drops them. Call it inside a transaction.
void ConvertFormat1(Database& database);

}  // namespace wend
