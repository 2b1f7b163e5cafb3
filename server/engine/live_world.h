#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "engine/journal.h"
#include "engine/recent_requests.h"
#include "engine/snapshot.h"
#include "engine/tick.h"
#include "runtime/job.h"

namespace wend {

struct Remains;

// A named world as it goes from version to version. Writers take turns; readers pin the latest
// snapshot and never wait for them. Thread-safe.
class LiveWorld {
 public:
  using Clock = std::chrono::steady_clock;

  LiveWorld(std::string name, Journal& journal, size_t max_agents);
  ~LiveWorld();

  const std::string& name() const { return name_; }

  // The latest version.
  std::shared_ptr<const Snapshot> Now() const;

  // Checks the tick's versions, applies its edits, all or none, as one new version, and lets it
  // act. A tick whose request id is remembered changes nothing and gets the latest version.
  //
  // INVALID_ARGUMENT for a bad edit; ABORTED for a stale expected version; FAILED_PRECONDITION for
  // a least version not yet reached, or a change to a read-only world; NOT_FOUND if the world was
  // deleted meanwhile, and UNAVAILABLE if it was evicted; CANCELLED if the job was, before the tick
  // began.
  absl::StatusOr<TickResult> Run(const Tick& tick, Job& job);

  // Shows `look` the agents between two ticks, if the world has ever had any.
  void Watch(Job& job, absl::FunctionRef<void(const Crowd&)> look);

 private:
  friend class Engine;

  absl::StatusOr<TickResult> RunInTurn(const Tick& tick, Job& job);
  // Gives the receipt of Tick::book.
  absl::StatusOr<std::string> Commit(const Snapshot& before, const Tick& tick, Job& job);
  absl::Status Keep(const Snapshot& before, const Tick& tick, Snapshot after,
                    const std::string& receipt, Job& job);
  Bookings LastingAfter(const Bookings& bookings, const std::set<uint64_t>& rebooked) const;
  void Publish(std::shared_ptr<const Snapshot> snapshot);
  // Gives the receipt of Tick::act.
  std::string Act(const Tick& tick, Job& job);
  absl::Status NoteAgents(bool has_agents, Job& job);
  absl::Status WriteJournal(Job& job, absl::FunctionRef<absl::Status()> write);
  bool TellOfLostAgents(const Tick& tick);
  absl::Status Resume(Snapshot snapshot, const Remains& remains);
  Remains Suspend();
  Crowd& Agents();
  void DismissAgents();
  void RenewLease(Clock::time_point now) { last_used_.store(now, std::memory_order_relaxed); }
  bool LeaseOver(Clock::time_point now) const;

  const std::string name_;
  Journal& journal_;
  const size_t max_agents_;
  std::atomic<Clock::time_point> last_used_ = Clock::now();
  std::atomic<size_t> agent_count_ = 0;
  std::atomic<bool> agents_lost_ = false;

  mutable std::mutex snapshot_mutex_;         // Held only to copy or swap the pointer.
  std::shared_ptr<const Snapshot> snapshot_;  // Null until the engine has made the world.

  std::mutex turn_;                          // Guards what follows.
  absl::Status gone_;                        // Why it is no longer in the engine.
  std::optional<std::string> told_of_loss_;  // The request that last heard of lost agents.
  std::optional<bool> noted_agents_;         // What the journal last heard from NoteAgents.
  RecentRequests recent_requests_;
  std::unique_ptr<Crowd> crowd_;  // Null until a tick concerns agents.
  // The bookings less those of agents, which are neither journalled nor copied, as agents are not.
  Bookings lasting_;
};

// Refusals that the engine and its worlds share.
absl::Status NoSuchWorld(const std::string& name);
absl::Status NameTaken(const std::string& name);
absl::Status ReadOnlyWorld(const std::string& name);

}  // namespace wend
