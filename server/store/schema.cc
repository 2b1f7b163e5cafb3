#include "store/schema.h"

#include <cstdint>

#include "absl/strings/str_cat.h"

namespace wend {
namespace {

constexpr int64_t kApplicationId = 0x57656E64;  // "Wend"
constexpr int64_t kFormat = 1;

// A commit appends to the write-ahead log and does not wait for the disk. The log is folded into
// the main file when it reaches 16 MB.
constexpr const char* kDurability = R"sql(
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  PRAGMA wal_autocheckpoint = 4096;
  PRAGMA journal_size_limit = 33554432;
)sql";

constexpr const char* kTables = R"sql(
  CREATE TABLE layers (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL);
  CREATE INDEX layers_by_parent ON layers (parent);
  CREATE TABLE sources (layer INTEGER PRIMARY KEY, source BLOB NOT NULL);
  CREATE TABLE edits (
    layer INTEGER, key BLOB, sequence INTEGER NOT NULL, removes INTEGER NOT NULL,
    existed INTEGER NOT NULL, edit BLOB NOT NULL, PRIMARY KEY (layer, key)) WITHOUT ROWID;
  CREATE TABLE worlds (
    name BLOB PRIMARY KEY, layer INTEGER NOT NULL, version INTEGER NOT NULL,
    settings BLOB NOT NULL) WITHOUT ROWID;
  CREATE INDEX worlds_by_layer ON worlds (layer);
  CREATE TABLE requests (
    world BLOB, number INTEGER, id BLOB NOT NULL, PRIMARY KEY (world, number)) WITHOUT ROWID;
)sql";

}  // namespace

absl::Status PrepareSchema(Database& database) {
  database.RunScript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
  const bool empty = database.Number("SELECT count(*) FROM sqlite_schema") == 0;
  const int64_t application = database.Number("PRAGMA application_id").value_or(0);
  const int64_t format = database.Number("PRAGMA user_version").value_or(0);
  if (absl::Status status = database.TakeStatus(); !status.ok()) return status;
  if (!empty && application != kApplicationId) {
    return absl::FailedPreconditionError("it is another program's database");
  }
  if (!empty && format != kFormat) {
    return absl::FailedPreconditionError(absl::StrCat(
        "it has format ", format, ", and this version of Wend reads format ", kFormat));
  }
  database.RunScript(kDurability);
  if (!empty) return database.TakeStatus();
  return database.Transact([&database] {
    database.RunScript(absl::StrCat(kTables, "PRAGMA application_id = ", kApplicationId,
                                    "; PRAGMA user_version = ", kFormat)
                           .c_str());
  });
}

}  // namespace wend
