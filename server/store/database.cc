#include "store/database.h"

#include <sqlite3.h>

#include <utility>

#include "absl/strings/str_cat.h"

namespace wend {
namespace {

int Bind(sqlite3_stmt* statement, int place, const Database::Value& value) {
  if (const int64_t* number = std::get_if<int64_t>(&value)) {
    return sqlite3_bind_int64(statement, place, *number);
  }
  const std::string_view bytes = std::get<std::string_view>(value);
  // A null pointer would bind NULL, not an empty blob.
  return sqlite3_bind_blob64(statement, place, bytes.empty() ? "" : bytes.data(), bytes.size(),
                             SQLITE_STATIC);
}

}  // namespace

int64_t Database::Row::Number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string Database::Row::Bytes(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
}

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::filesystem::path& file) {
  sqlite3* connection = nullptr;
  const int code = sqlite3_open_v2(file.c_str(), &connection,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                                   "unix-excl");
  connection_.reset(connection);
  Check(code);
}

void Database::RunScript(const char* sql) {
  if (status_.ok()) Check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

void Database::Run(const char* sql, Values values) {
  ForEachRow(sql, values, [](const Row&) {});
}

void Database::ForEachRow(const char* sql, Values values,
                          absl::FunctionRef<void(const Row&)> visit) {
  WhileRows(sql, values, [visit](const Row& row) {
    visit(row);
    return true;
  });
}

void Database::WhileRows(const char* sql, Values values,
                         absl::FunctionRef<bool(const Row&)> go_on) {
  sqlite3_stmt* statement = status_.ok() ? Compiled(sql) : nullptr;
  if (statement == nullptr) return;
  int place = 0;
  for (const Value& value : values) Check(Bind(statement, ++place, value));
  while (status_.ok()) {
    const int code = sqlite3_step(statement);
    if (!Check(code) || code == SQLITE_DONE || !go_on(Row(statement))) break;
  }
  sqlite3_reset(statement);
}

std::optional<int64_t> Database::Number(const char* sql, Values values) {
  std::optional<int64_t> number;
  ForEachRow(sql, values, [&number](const Row& row) { number = row.Number(0); });
  return number;
}

absl::Status Database::Transact(absl::FunctionRef<void()> work) {
  Run("BEGIN");
  work();
  Run("COMMIT");
  absl::Status status = TakeStatus();
  if (sqlite3_get_autocommit(connection_.get()) == 0) {
    Run("ROLLBACK");
    status.Update(TakeStatus());
  }
  return status;
}

absl::Status Database::TakeStatus() { return std::exchange(status_, absl::OkStatus()); }

sqlite3_stmt* Database::Compiled(const char* sql) {
  std::unique_ptr<sqlite3_stmt, Closer>& statement = statements_[sql];
  if (statement == nullptr) {
    sqlite3_stmt* compiled = nullptr;
    Check(sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &compiled,
                             nullptr));
    statement.reset(compiled);
  }
  return statement.get();
}

bool Database::Check(int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return true;
  const std::string cause = absl::StrCat("the store failed: ", sqlite3_errmsg(connection_.get()));
  Fail(code == SQLITE_FULL   ? absl::ResourceExhaustedError(cause + " (--state_dir)")
       : code == SQLITE_BUSY ? absl::AlreadyExistsError(cause)
                             : absl::UnavailableError(cause));
  return false;
}

}  // namespace wend
