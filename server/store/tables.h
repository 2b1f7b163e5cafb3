#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace wend {

inline constexpr int kStoreFormat = 2;

// An empty value stands for a row that is absent.
struct TableRow {
  std::string table;
  std::string key;
  std::string value;
};

// Writes that are made together and in order, and only if every condition holds.
struct TableChange {
  enum class Test {
    kEquals,   // The row has that value.
    kPresent,  // It has any.
    kEmpty,    // The table has no rows.
    kLapsed,   // The process that `key` names has no lease.
  };

  void Expect(Test test, TableRow row) { conditions.emplace_back(test, std::move(row)); }
  void Put(std::string table, std::string key, std::string value) {
    writes.push_back({std::move(table), std::move(key), std::move(value)});
  }
  void Erase(std::string table, std::string key) { Put(std::move(table), std::move(key), ""); }

  std::vector<std::pair<Test, TableRow>> conditions;
  std::vector<TableRow> writes;
};

// All that the store asks of a database: tables of bytes by key, and leases. Thread-safe.
//
// Calls fail with RESOURCE_EXHAUSTED if it is full, and otherwise with UNAVAILABLE.
class Tables {
 public:
  // A scan ends with the row that takes it past this many bytes.
  static constexpr size_t kScanBytes = size_t{1} << 20;
  // A page of this many rows holds up other calls only briefly.
  static constexpr size_t kPageRows = 256;

  virtual ~Tables() = default;

  // Whether other processes use these tables too, over a network. A commit that fails may then have
  // been made all the same, or be made later.
  virtual bool shared() const = 0;

  virtual absl::StatusOr<std::string> Get(const std::string& table, const std::string& key) = 0;

  // Up to `most` rows in order of key, starting at `from`. Only an empty result means the end.
  virtual absl::StatusOr<std::vector<TableRow>> Scan(const std::string& table,
                                                     const std::string& from, size_t most) = 0;

  // ABORTED if a condition does not hold.
  virtual absl::Status Commit(const TableChange& change) = 0;

  // Gives `process` a lease for that long from now. Returns whether it still had one.
  virtual absl::StatusOr<bool> Renew(const std::string& process,
                                     std::chrono::milliseconds span) = 0;

  // Waits until every commit so far would survive a power cut. Others go on meanwhile.
  virtual absl::Status Flush() { return absl::OkStatus(); }

  // Called in the course of a long write, to do the work that it would leave to others' commits.
  virtual void Digest() {}
};

// The least key after `key`.
inline std::string KeyAfter(const std::string& key) { return key + '\0'; }

// Shows `visit` every row of a table, a page at a time, and stops at its first error.
absl::Status ForEachRow(Tables& tables, const std::string& table,
                        absl::FunctionRef<absl::Status(const TableRow&)> visit);

// 128 random bits in hexadecimal.
std::string NewStoreId();

// The refusal of a store that has another format.
absl::Status WrongFormat(const std::string& format);

template <typename Message>
absl::StatusOr<Message> ParseRow(const std::string& value) {
  Message message;
  if (!message.ParseFromString(value)) return absl::DataLossError("a row of the store is damaged");
  return message;
}

}  // namespace wend
