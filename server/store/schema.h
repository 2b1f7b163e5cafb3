#pragma once

#include <span>

#include "absl/status/status.h"
#include "store/database.h"
#include "store/tables.h"

namespace wend {

// Checks that the database is a store in a format that this build reads, and leaves it with one
// table, `rows (tab, key, value)`. An earlier format is converted, wholly or not at all.
absl::Status PrepareSchema(Database& database);

// Makes the writes of a TableChange. Call it inside a transaction.
void WriteRows(Database& database, std::span<const TableRow> rows);

}  // namespace wend
