#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "store/stored.pb.h"
#include "store/tables.h"

namespace wend {

// The history of all worlds, as a forest of logs that only grow.
//
// A root holds a source. Any other log holds edits that follow on from a Mark in its parent. So a
// copy is a new, empty log, however long the history, and making one writes nothing of the
// original's. A log is kept while it has a user: a child, a world or a template. Thread-safe.
//
//   logs      id -> Log
//   log/ID    position -> entry
//   users/ID  user -> 1
//   loose     ticket -> LooseLog
class Logs {
 public:
  // No commit writes much more than this of a new log, so that others get in between.
  static constexpr size_t kPartBytes = size_t{256} << 10;

  // A new log, which nobody sees until it is finished. Sweep removes one that never is.
  class Draft {
   public:
    Draft(Logs& logs, stored::Log header);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    const stored::Mark& end() const { return end_; }
    const stored::Log& header() const { return header_; }

    absl::Status Add(std::string entry);
    absl::Status AddInParts(const std::string& bytes);

    // Committing `change`, while the draft lasts, makes the log. It needs a user by then.
    void Finish(TableChange& change);

   private:
    absl::Status WritePending();

    Logs& logs_;
    stored::Log header_;
    stored::Mark end_;
    TableChange pending_;
    size_t pending_bytes_ = 0;
    size_t parts_ = 0;  // Written so far.
  };

  Logs(Tables& tables, std::string process) : tables_(tables), process_(std::move(process)) {}

  // These add to a change.
  static void Begin(TableChange& change, const std::string& log, const stored::Log& header);
  static void Append(TableChange& change, const stored::Mark& end, std::string entry);
  static void ExpectEnd(TableChange& change, const stored::Mark& end);
  static void ExpectKept(TableChange& change, const std::string& log);
  static void Use(TableChange& change, const std::string& log, const std::string& user);
  static void Drop(TableChange& change, const std::string& log, const std::string& user);

  // These are ABORTED if the log has been swept away.
  absl::StatusOr<stored::Log> Header(const std::string& log);
  // The entries from position `from` up to `to`. With no `to`, all that it has now.
  absl::StatusOr<std::vector<std::string>> Read(const std::string& log, uint64_t from,
                                                std::optional<uint64_t> to);
  absl::StatusOr<std::vector<stored::Entry>> EntriesTo(const stored::Mark& mark);
  absl::StatusOr<stored::Source> SourceAt(const stored::Mark& root);

  absl::StatusOr<bool> HasSeveralUsers(const std::string& log);

  // Erases the logs that have no user, a little with each commit. Any process may.
  absl::Status Sweep();

 private:
  absl::Status SweepOne(const TableRow& ticket);
  // Takes the log out of reach if it can, and returns whether its entries are to be erased.
  absl::StatusOr<bool> Condemn(const TableRow& ticket, const stored::LooseLog& loose);
  absl::Status EraseEntries(const std::string& log);

  Tables& tables_;
  const std::string process_;
  std::mutex mutex_;
  std::set<std::string> drafts_;
};

absl::StatusOr<std::vector<stored::Entry>> ParseEntries(const std::vector<std::string>& rows);

}  // namespace wend
