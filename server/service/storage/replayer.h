#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/snapshot.h"
#include "routing/routing.h"
#include "runtime/name_locks.h"
#include "store/store.h"

namespace wend {

// Builds stored worlds again. It knows which places in history are in memory, and starts from the
// nearest, so copies share their original's map and indexes however they came here. Thread-safe.
class Replayer {
 public:
  using Clock = std::chrono::steady_clock;

  Replayer(Logs& logs, Routing& routing) : logs_(logs), routing_(routing) {}

  absl::StatusOr<Snapshot> Rebuild(const StoredWorld& world);

  // Notes that `navigator` is the world at `mark`, for as long as something else keeps it.
  void Remember(const stored::Mark& mark, const std::shared_ptr<const Navigator>& navigator,
                const Bookings& bookings);

  // What Rebuild passed through is kept for the worlds that come next, until this is called.
  void LetGoOfUnusedSince(Clock::time_point time);

 private:
  struct State {
    std::shared_ptr<const Navigator> navigator;
    Bookings bookings;
  };
  struct Known {
    std::weak_ptr<const Navigator> navigator;
    Bookings bookings;
    std::shared_ptr<const Navigator> kept;
    Clock::time_point used;
  };

  // From the world's own place in history up to its source.
  absl::StatusOr<std::vector<stored::Mark>> LineOf(const Tenure& tenure);
  absl::StatusOr<State> StateAt(std::span<const stored::Mark> line, const StoredWorld& world,
                                const Navigator::Options* options);
  absl::StatusOr<State> FromSource(const stored::Mark& root, const Navigator::Options& options);
  absl::StatusOr<State> FromParent(std::span<const stored::Mark> line, const StoredWorld& world,
                                   const Navigator::Options& options);
  std::optional<State> Recall(const stored::Mark& mark);

  Logs& logs_;
  Routing& routing_;
  NameLocks roots_;  // So that a map is built once, however many of its copies are wanted at once.
  std::mutex mutex_;
  std::map<std::pair<std::string, uint64_t>, Known> known_;
};

}  // namespace wend
