#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <shared_mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/journal.h"
#include "engine/limits.h"
#include "engine/live_world.h"
#include "engine/snapshot.h"
#include "engine/world_plan.h"
#include "routing/routing.h"

namespace wend {

// The set of named worlds: all of Wend, without a network. Thread-safe. `routing` and `journal`
// must outlive it and all that it hands out.
class Engine {
 public:
  Engine(Routing& routing, Journal& journal, const Limits& limits)
      : routing_(routing), journal_(journal), limits_(limits) {}

  Routing& routing() { return routing_; }
  const Limits& limits() const { return limits_; }

  // Returns the world's first version. It waits for the turn of a world that it copies or replaces,
  // and for a repeatable world's indexes. A failure changes nothing.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Create(const WorldPlan& plan);

  // The refusal that Create would give now for the plan's name and options, so that a caller can
  // ask before a long load.
  absl::Status Check(const WorldPlan& plan) const;

  // Puts back a world that the journal already has. The name must be free.
  absl::Status Restore(const std::string& name, Snapshot snapshot, const Remains& remains);

  // Takes a world out, in its turn, and leaves the journal as it is. The result has requests only
  // if there may be some that the journal lacks. NOT_FOUND if it is not here.
  absl::StatusOr<Remains> Evict(const std::string& name);

  // Renews the world's lease, or returns NOT_FOUND.
  absl::StatusOr<std::shared_ptr<LiveWorld>> Find(const std::string& name) const;

  // Up to `most` worlds whose names start with `prefix` and come after `after`, in order of name.
  std::vector<std::shared_ptr<const LiveWorld>> List(const std::string& prefix,
                                                     const std::string& after, size_t most) const;
  size_t size() const;
  size_t CountAgents() const;  // Of all worlds.

  // Waits for the world's turn. NOT_FOUND, or FAILED_PRECONDITION if it is read-only.
  absl::Status Delete(const std::string& name);

  // Deletes the worlds whose leases have run out by `now`, and returns their names. Call it a few
  // times a second.
  std::vector<std::string> ExpireLeases(LiveWorld::Clock::time_point now);

  // Counts every world as used at `now`.
  void RenewLeases(LiveWorld::Clock::time_point now);

  // The names of the worlds that were last used before `time`, the longest unused first.
  std::vector<std::string> UnusedSince(LiveWorld::Clock::time_point time) const;

 private:
  absl::Status CheckRoom() const;  // Needs `mutex_`.

  // The entry of that name. A new one has no snapshot, and so is hidden, until it is filled.
  absl::StatusOr<std::shared_ptr<LiveWorld>> Reserve(const std::string& name);

  // These need the turns of the worlds that they are given.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Fill(LiveWorld& world, const WorldPlan& plan,
                                                       const LiveWorld* source);
  absl::Status DeleteInTurn(LiveWorld& world);
  void Forget(LiveWorld& world, absl::Status why);

  Routing& routing_;
  Journal& journal_;
  const Limits limits_;
  mutable std::shared_mutex mutex_;  // Taken after a world's turn, never before.
  std::map<std::string, std::shared_ptr<LiveWorld>> worlds_;
};

}  // namespace wend
