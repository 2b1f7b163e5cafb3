#include "store/logs.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace wend {
namespace {

using Test = TableChange::Test;

constexpr const char* kHeaders = "logs";
constexpr const char* kLoose = "loose";
constexpr size_t kPartsBetweenDigests = 16;

std::string EntriesTable(const std::string& log) { return "log/" + log; }
std::string UsersTable(const std::string& log) { return "users/" + log; }
std::string PositionKey(uint64_t position) {
  return absl::StrCat(absl::Hex(position, absl::kZeroPad12));
}

absl::Status Swept() { return absl::AbortedError("the world changed while it was being read"); }

std::string LooseRow(const std::string& log, const std::string& writer) {
  stored::LooseLog loose;
  loose.set_log(log);
  loose.set_writer(writer);
  return loose.SerializeAsString();
}

}  // namespace

Logs::Draft::Draft(Logs& logs, stored::Log header) : logs_(logs), header_(std::move(header)) {
  end_.set_log(NewStoreId());
  const std::lock_guard lock(logs_.mutex_);
  logs_.drafts_.insert(end_.log());
}

Logs::Draft::~Draft() {
  const std::lock_guard lock(logs_.mutex_);
  logs_.drafts_.erase(end_.log());
}

absl::Status Logs::Draft::Add(std::string entry) {
  if (pending_bytes_ >= kPartBytes) {
    if (absl::Status status = WritePending(); !status.ok()) return status;
  }
  pending_bytes_ += entry.size();
  header_.set_first_bytes(header_.first_bytes() + entry.size());
  pending_.Put(EntriesTable(end_.log()), PositionKey(end_.length()), std::move(entry));
  end_.set_length(end_.length() + 1);
  return absl::OkStatus();
}

absl::Status Logs::Draft::AddInParts(const std::string& bytes) {
  for (size_t done = 0; done < bytes.size(); done += kPartBytes) {
    if (absl::Status status = Add(bytes.substr(done, kPartBytes)); !status.ok()) return status;
  }
  return absl::OkStatus();
}

void Logs::Draft::Finish(TableChange& change) {
  for (TableRow& row : pending_.writes) change.writes.push_back(std::move(row));
  Begin(change, end_.log(), header_);
  if (parts_ == 0) return;
  change.Expect(Test::kEquals, {kLoose, end_.log(), LooseRow(end_.log(), logs_.process_)});
  change.Erase(kLoose, end_.log());
}

absl::Status Logs::Draft::WritePending() {
  const TableRow ticket = {kLoose, end_.log(), LooseRow(end_.log(), logs_.process_)};
  parts_ == 0 ? pending_.writes.push_back(ticket) : pending_.Expect(Test::kEquals, ticket);
  pending_bytes_ = 0;
  absl::Status status = logs_.tables_.Commit(std::exchange(pending_, {}));
  if (++parts_ % kPartsBetweenDigests == 0) logs_.tables_.Digest();
  return status;
}

void Logs::Begin(TableChange& change, const std::string& log, const stored::Log& header) {
  change.Put(kHeaders, log, header.SerializeAsString());
  if (header.has_parent()) Use(change, header.parent().log(), log);
}

void Logs::Append(TableChange& change, const stored::Mark& end, std::string entry) {
  ExpectEnd(change, end);
  change.Put(EntriesTable(end.log()), PositionKey(end.length()), std::move(entry));
}

void Logs::ExpectEnd(TableChange& change, const stored::Mark& end) {
  change.Expect(Test::kEquals, {EntriesTable(end.log()), PositionKey(end.length()), ""});
}

void Logs::ExpectKept(TableChange& change, const std::string& log) {
  change.Expect(Test::kPresent, {kHeaders, log});
}

void Logs::Use(TableChange& change, const std::string& log, const std::string& user) {
  change.Put(UsersTable(log), user, "1");
}

// Each drop has a ticket of its own, so a sweep that still saw a user cannot erase a later one.
void Logs::Drop(TableChange& change, const std::string& log, const std::string& user) {
  change.Erase(UsersTable(log), user);
  change.Put(kLoose, NewStoreId(), LooseRow(log, ""));
}

absl::StatusOr<stored::Log> Logs::Header(const std::string& log) {
  const absl::StatusOr<std::string> row = tables_.Get(kHeaders, log);
  if (!row.ok()) return row.status();
  return row->empty() ? Swept() : ParseRow<stored::Log>(*row);
}

absl::StatusOr<std::vector<std::string>> Logs::Read(const std::string& log, uint64_t from,
                                                    std::optional<uint64_t> to) {
  std::vector<std::string> entries;
  for (uint64_t next = from; next != to;) {
    const size_t most = to ? std::min<size_t>(*to - next, Tables::kPageRows) : Tables::kPageRows;
    auto rows = tables_.Scan(EntriesTable(log), PositionKey(next), most);
    if (!rows.ok()) return rows.status();
    if (rows->empty()) {
      // A sweep erases the header first, so with that in place the end is the true one.
      absl::Status status = to ? Swept() : Header(log).status();
      if (!status.ok()) return status;
      break;
    }
    for (TableRow& row : *rows) {
      if (row.key != PositionKey(next++)) return Swept();
      entries.push_back(std::move(row.value));
    }
  }
  return entries;
}

absl::StatusOr<std::vector<stored::Entry>> Logs::EntriesTo(const stored::Mark& mark) {
  const auto rows = Read(mark.log(), 0, mark.length());
  return rows.ok() ? ParseEntries(*rows) : rows.status();
}

absl::StatusOr<stored::Source> Logs::SourceAt(const stored::Mark& root) {
  const auto parts = Read(root.log(), 0, root.length());
  return parts.ok() ? ParseRow<stored::Source>(absl::StrJoin(*parts, "")) : parts.status();
}

absl::StatusOr<bool> Logs::HasSeveralUsers(const std::string& log) {
  const auto users = tables_.Scan(UsersTable(log), "", 2);
  if (!users.ok()) return users.status();
  return users->size() > 1;
}

absl::Status Logs::Sweep() {
  return ForEachRow(tables_, kLoose, [this](const TableRow& ticket) {
    const absl::Status status = SweepOne(ticket);
    return absl::IsAborted(status) ? absl::OkStatus() : status;
  });
}

// ABORTED leaves the ticket for later.
absl::Status Logs::SweepOne(const TableRow& ticket) {
  const absl::StatusOr<stored::LooseLog> loose = ParseRow<stored::LooseLog>(ticket.value);
  if (!loose.ok()) return loose.status();
  const absl::StatusOr<bool> unused = Condemn(ticket, *loose);
  if (!unused.ok()) return unused.status();
  if (*unused) {
    if (absl::Status status = EraseEntries(loose->log()); !status.ok()) return status;
  }
  TableChange change;
  change.Erase(kLoose, ticket.key);
  return tables_.Commit(change);
}

absl::StatusOr<bool> Logs::Condemn(const TableRow& ticket, const stored::LooseLog& loose) {
  TableChange change;
  change.Erase(kHeaders, loose.log());
  if (!loose.writer().empty()) {
    if (const std::lock_guard lock(mutex_); drafts_.contains(loose.log())) {
      return absl::AbortedError("it is being written");
    }
    // Changing the ticket fences off a writer that was only paused.
    change.Expect(Test::kEquals, ticket);
    if (loose.writer() != process_) change.Expect(Test::kLapsed, {.key = loose.writer()});
    change.Put(kLoose, ticket.key, LooseRow(loose.log(), ""));
    if (absl::Status status = tables_.Commit(change); !status.ok()) return status;
    return true;
  }
  const absl::StatusOr<stored::Log> header = Header(loose.log());
  if (absl::IsAborted(header.status())) return true;
  if (!header.ok()) return header.status();
  change.Expect(Test::kEmpty, {UsersTable(loose.log())});
  if (header->has_parent()) Drop(change, header->parent().log(), loose.log());
  absl::Status status = tables_.Commit(change);
  if (!status.ok() && !absl::IsAborted(status)) return status;
  return status.ok();
}

absl::Status Logs::EraseEntries(const std::string& log) {
  while (true) {
    const auto rows = tables_.Scan(EntriesTable(log), "", Tables::kPageRows);
    if (!rows.ok() || rows->empty()) return rows.status();
    TableChange change;
    for (const TableRow& row : *rows) change.Erase(row.table, row.key);
    if (absl::Status status = tables_.Commit(change); !status.ok()) return status;
  }
}

absl::StatusOr<std::vector<stored::Entry>> ParseEntries(const std::vector<std::string>& rows) {
  std::vector<stored::Entry> entries;
  for (const std::string& row : rows) {
    absl::StatusOr<stored::Entry> entry = ParseRow<stored::Entry>(row);
    if (!entry.ok()) return entry.status();
    entries.push_back(*std::move(entry));
  }
  return entries;
}

}  // namespace wend
