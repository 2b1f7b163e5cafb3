#include "store/sqlite_tables.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "store/database.h"
#include "store/schema.h"

namespace wend {
namespace {

class SqliteTables final : public Tables {
 public:
  explicit SqliteTables(const std::filesystem::path& file)
      : file_(file), database_(file), digester_(file) {}

  absl::Status Prepare() { return PrepareSchema(database_); }

  bool shared() const override { return false; }

  absl::StatusOr<std::string> Get(const std::string& table, const std::string& key) override {
    const std::lock_guard lock(mutex_);
    std::string value = ValueAt(table, key);
    if (absl::Status status = database_.TakeStatus(); !status.ok()) return status;
    return value;
  }

  absl::StatusOr<std::vector<TableRow>> Scan(const std::string& table, const std::string& from,
                                             size_t most) override {
    const std::lock_guard lock(mutex_);
    std::vector<TableRow> rows;
    size_t bytes = 0;
    database_.WhileRows("SELECT key, value FROM rows WHERE tab = ?1 AND key >= ?2 ORDER BY key",
                        {table, from}, [&](const Database::Row& row) {
                          rows.push_back({table, row.Bytes(0), row.Bytes(1)});
                          bytes += rows.back().value.size();
                          return rows.size() < most && bytes <= kScanBytes;
                        });
    if (absl::Status status = database_.TakeStatus(); !status.ok()) return status;
    return rows;
  }

  absl::Status Commit(const TableChange& change) override {
    const std::lock_guard lock(mutex_);
    return database_.Transact([&] {
      for (const auto& [test, row] : change.conditions) {
        if (!Holds(test, row)) database_.Fail(absl::AbortedError("the store has changed"));
      }
      WriteRows(database_, change.writes);
    });
  }

  // The lock on the file is this process's lease, and no other process has one.
  absl::StatusOr<bool> Renew(const std::string& /*process*/,
                             std::chrono::milliseconds /*span*/) override {
    return true;
  }

  absl::Status Flush() override {
    // SQLite holds no lock on its log, so opening and closing that drops none.
    const std::string log = file_.string() + "-wal";
    const int descriptor = open(log.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = descriptor < 0 || fdatasync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0) close(descriptor);
    return error == 0 ? absl::OkStatus() : absl::ErrnoToStatus(error, log);
  }

  // If this fails, a later commit folds the log into the main file instead.
  void Digest() override {
    const std::lock_guard lock(digester_mutex_);
    digester_.RunScript("PRAGMA wal_checkpoint(PASSIVE)");
    digester_.TakeStatus().IgnoreError();
  }

 private:
  std::string ValueAt(const std::string& table, const std::string& key) {
    std::string value;
    database_.ForEachRow("SELECT value FROM rows WHERE tab = ?1 AND key = ?2", {table, key},
                         [&value](const Database::Row& row) { value = row.Bytes(0); });
    return value;
  }

  bool Holds(TableChange::Test test, const TableRow& row) {
    switch (test) {
      case TableChange::Test::kEquals:
        return ValueAt(row.table, row.key) == row.value;
      case TableChange::Test::kPresent:
        return !ValueAt(row.table, row.key).empty();
      case TableChange::Test::kEmpty:
        return !database_.Number("SELECT 1 FROM rows WHERE tab = ?1 LIMIT 1", {row.table});
      case TableChange::Test::kLapsed:
        break;
    }
    return true;
  }

  const std::filesystem::path file_;
  std::mutex mutex_;
  Database database_;
  std::mutex digester_mutex_;
  Database digester_;  // A second connection, so that commits need not wait for it.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Tables>> OpenSqliteTables(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "worlds.db";
  auto tables = std::make_unique<SqliteTables>(file);
  const absl::Status status = tables->Prepare();
  if (status.ok()) return tables;
  const std::string cause =
      absl::IsAlreadyExists(status)
          ? "another server is using it: give this one its own --state_dir, or --store=none"
          : std::string{status.message()};
  return absl::Status(status.code(), absl::StrCat(file.string(), ": ", cause));
}

}  // namespace wend
