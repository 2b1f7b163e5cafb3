#pragma once

#include "absl/status/status.h"
#include "store/database.h"

namespace wend {

// Locks the database for this process, checks that it is a store in a format that this build reads,
// and lays out the tables if it is empty.
absl::Status PrepareSchema(Database& database);

}  // namespace wend
