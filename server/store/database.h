#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

struct sqlite3;
struct sqlite3_stmt;

namespace wend {

// One SQLite connection, for one thread at a time. The first error sticks: later statements do
// nothing, and TakeStatus or Transact reports it. So a transaction reads as plain SQL.
class Database {
 public:
  using Value = std::variant<int64_t, std::string_view>;  // Bytes are bound as a blob.
  using Values = std::initializer_list<Value>;

  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    int64_t Number(int column) const;
    std::string Bytes(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  // Opens the file, and makes it if it is missing. From the first statement on, only this process's
  // connections can use it.
  explicit Database(const std::filesystem::path& file);

  // Runs statements that have no parameters.
  void RunScript(const char* sql);

  // These run one statement, with `values` for ?1, ?2 and so on. `sql` must be a literal: its
  // address names the compiled statement.
  void Run(const char* sql, Values values = {});
  void ForEachRow(const char* sql, Values values, absl::FunctionRef<void(const Row&)> visit);
  void WhileRows(const char* sql, Values values, absl::FunctionRef<bool(const Row&)> go_on);
  std::optional<int64_t> Number(const char* sql, Values values = {});  // Empty if there is no row.

  // Keeps all that `work` runs, or none of it.
  absl::Status Transact(absl::FunctionRef<void()> work);

  // Makes `status` the first error, unless there is one.
  void Fail(const absl::Status& status) { status_.Update(status); }

  // Returns the first error and forgets it. RESOURCE_EXHAUSTED for a full disk, ALREADY_EXISTS if
  // another process holds the file, and UNAVAILABLE for the rest.
  absl::Status TakeStatus();

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* Compiled(const char* sql);
  bool Check(int code);

  std::unique_ptr<sqlite3, Closer> connection_;
  absl::flat_hash_map<const void*, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
  absl::Status status_;
};

}  // namespace wend
