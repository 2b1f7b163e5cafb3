#include "store/schema.h"

#include <cstdint>

#include "absl/strings/str_cat.h"
#include "store/format_1.h"

namespace wend {
namespace {

constexpr int64_t kApplicationId = 0x57656E64;  // "Wend"

// A commit appends to the write-ahead log and does not wait for the disk. The log is folded into
// the main file when it reaches 16 MB.
constexpr const char* kDurability = R"sql(
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  PRAGMA wal_autocheckpoint = 4096;
  PRAGMA journal_size_limit = 33554432;
)sql";

// Values are kept out of the index, so that a large one slows no search.
constexpr const char* kTables = R"sql(
  CREATE TABLE rows (tab BLOB, key BLOB, value BLOB NOT NULL, PRIMARY KEY (tab, key));
)sql";

}  // namespace

absl::Status PrepareSchema(Database& database) {
  const bool empty = database.Number("SELECT count(*) FROM sqlite_schema") == 0;
  const int64_t application = database.Number("PRAGMA application_id").value_or(0);
  const int64_t format = database.Number("PRAGMA user_version").value_or(0);
  if (absl::Status status = database.TakeStatus(); !status.ok()) return status;
  if (!empty && application != kApplicationId) {
    return absl::FailedPreconditionError("it is another program's database");
  }
  if (!empty && format != 1 && format != kStoreFormat) return WrongFormat(absl::StrCat(format));
  database.RunScript(kDurability);
  if (format == kStoreFormat) return database.TakeStatus();
  return database.Transact([&] {
    database.RunScript(absl::StrCat(kTables, "PRAGMA application_id = ", kApplicationId,
                                    "; PRAGMA user_version = ", kStoreFormat)
                           .c_str());
    if (!empty) ConvertFormat1(database);
  });
}

void WriteRows(Database& database, std::span<const TableRow> rows) {
  for (const TableRow& row : rows) {
    if (row.value.empty()) {
      database.Run("DELETE FROM rows WHERE tab = ?1 AND key = ?2", {row.table, row.key});
    } else {
      database.Run("INSERT INTO rows VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET value = ?3",
                   {row.table, row.key, row.value});
    }
  }
}

}  // namespace wend
