#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "store/lease.h"
#include "store/logs.h"
#include "store/stored.pb.h"
#include "store/tables.h"

namespace wend {

// A world as the store last had it. It is the ticket that a change to that world must show.
struct Tenure {
  // The shortest history that gives the world as it is.
  const stored::Mark& Latest() const { return end.length() > 0 ? end : header.parent(); }

  std::string name;
  stored::World row;
  stored::Log header;
  stored::Mark end;
  size_t bytes = 0;  // Of its log.
};

struct StoredWorld {
  Tenure tenure;
  std::vector<stored::Entry> entries;  // Of its own log.
};

// Whether a crash of its holder would lose agents, as far as the store has been told.
bool MayHaveAgents(const stored::World& row);

// Worlds that outlive the process, in any Tables. Each change is whole or absent. Thread-safe.
//
// A world has one holder, and another process can claim it only once the holder has let it go or
// its Lease has run out. Every claim writes a new token in the world's row, and every change is
// made only if that row and the end of the world's log are still as its Tenure has them. So a write
// from an earlier holder, or for an earlier world of that name, is refused however late it arrives.
// Such a refusal is ABORTED, and leaves the Tenure as it was.
//
//   worlds     name -> World
//   summaries  name -> the caller's description, for lists
//   partings   name -> Parting
//   wanted     name -> the process that asks for it
class Store {
 public:
  // A world to let go.
  struct Release {
    Tenure tenure;
    stored::Parting parting;
  };

  explicit Store(std::unique_ptr<Tables> tables);

  Tables& tables() { return *tables_; }
  Lease& lease() { return lease_; }
  Logs& logs() { return logs_; }

  // NOT_FOUND if there is none.
  absl::StatusOr<stored::World> Look(const std::string& name);
  // The world as it was at some time during the call, if `row` is from just before.
  absl::StatusOr<StoredWorld> Read(const std::string& name, const stored::World& row);
  absl::Status ForEachWorld(
      absl::FunctionRef<absl::Status(const std::string& name, const stored::World& row)> visit);
  // What the last holder left. If it did not let the world go, that is only whether agents are
  // lost.
  absl::StatusOr<stored::Parting> ReadParting(const std::string& name, const stored::World& row);
  // As for Tables::Scan.
  absl::StatusOr<std::vector<TableRow>> Summaries(const std::string& from, size_t most);

  // A world that is to be made, and held by this process. An empty summary is not kept.
  struct Birth {
    std::string name;
    stored::World row;  // Its version, settings and lease.
    std::string summary;
    const Tenure* replaced = nullptr;
  };
  absl::StatusOr<Tenure> Create(const Birth& birth, const std::string& source);
  absl::StatusOr<Tenure> Copy(const Birth& birth, const stored::Mark& origin);

  absl::Status Append(Tenure& tenure, const stored::Entry& entry, const std::string& summary);

  // Moves the world to `draft`, which stands for the first `done` entries of its log.
  absl::Status Rewrite(Tenure& tenure, uint64_t done, Logs::Draft& draft);

  // These three are ABORTED if another process holds the world, or `row` is out of date.
  absl::Status Delete(const std::string& name, const stored::World& row);
  // Updates `row`, and takes the parting out of the store, so that it is never used twice.
  absl::StatusOr<stored::Parting> Claim(const std::string& name, stored::World& row);
  absl::Status Pass(const std::string& name, stored::World row, const std::string& heir);

  // Checks that the world is as `tenure` has it. With `fence` it gets a new token too, so that a
  // write that failed can no longer arrive.
  absl::Status Confirm(Tenure& tenure, bool fence);

  // Sets what MayHaveAgents says, gives the world a new token, and drops any parting that it has.
  absl::Status NoteAgents(Tenure& tenure, bool has_agents);

  // Lets all of them go, or none: to `heir`, or if that is empty, to anyone.
  absl::Status LetGo(std::span<const Release> releases, const std::string& heir);

  // Asks the holder of a world to pass it on. Wanted gives all such requests.
  absl::Status Want(const std::string& name);
  absl::StatusOr<std::vector<TableRow>> Wanted();

  // False too if the store does not say.
  bool HasLapsed(const std::string& process);

  // Adds to `change` what makes `row` the world of that name.
  static void Name(TableChange& change, const std::string& name, const stored::World& row);

 private:
  absl::StatusOr<Tenure> Bear(const Birth& birth, const stored::Log& header, TableChange change);
  TableChange IfFree(const std::string& name, const stored::World& row) const;
  absl::Status Update(Tenure& tenure, Tenure next, TableChange change);

  const std::unique_ptr<Tables> tables_;
  Lease lease_;
  Logs logs_;
};

}  // namespace wend
