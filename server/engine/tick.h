#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/snapshot.h"
#include "runtime/job.h"
#include "tactics/slot_review.h"
#include "worlds/edit.h"

namespace wend {

class Crowd;

// A world remembers the request ids of this many of its latest ticks that changed something.
inline constexpr size_t kRememberedRequests = 1024;
inline constexpr size_t kLongestRequestId = 128;

// The part of a tick that concerns versions and change. Its queries need no turn on the world, so
// the caller answers them afterwards, on the snapshot in the TickResult.
struct Tick {
  std::string request_id;
  std::optional<uint64_t> expected_version;
  uint64_t least_version = 0;

  std::vector<Edit> edits;
  std::vector<std::string> edit_records;  // The edits as the journal is to keep them.

  // If set, these run in the world's turn, after the edits, on a job that is never cancelled. Each
  // returns a receipt, and a retry gets the two joined in place of running them again.
  //
  // `book` is told what the edits did to held slots, and what it changes stands or falls with them.
  std::function<std::string(const Snapshot&, std::span<const SlotChange>, Bookings&, Job&)> book;
  // `act` runs once all that is safe. If the journal refuses its bookings, they are undone.
  std::function<std::string(const Snapshot&, Bookings&, Crowd&, Job&)> act;
  // A retry runs this in the world's turn instead.
  std::function<void(const Snapshot&, Crowd&)> recall;

  // `act` commands or steps the agents, so its caller is the one to hear that they were lost.
  bool drives_agents = false;
  bool spawns_agents = false;

  bool changes_anything() const { return !edits.empty() || book != nullptr || act != nullptr; }
};

struct TickResult {
  std::shared_ptr<const Snapshot> snapshot;
  // Set only for a retry: what Tick::book and Tick::act returned the first time.
  std::optional<std::string> earlier_receipt;
  // The world came back from a crash, without the agents that it had. This is set until a tick that
  // drives agents has been told, and for a retry of that tick.
  bool agents_lost = false;
};

}  // namespace wend
