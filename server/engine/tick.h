#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/snapshot.h"
#include "runtime/job.h"
#include "worlds/edit.h"

namespace wend {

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

  // If set, this runs in the world's turn, after the edits, on a job that is never cancelled. It
  // returns a receipt, which a retry gets in place of running it again.
  std::function<std::string(const Snapshot&, Job&)> act;

  bool changes_anything() const { return !edits.empty() || act != nullptr; }
};

struct TickResult {
  std::shared_ptr<const Snapshot> snapshot;
  // Set only for a retry: what Tick::act returned the first time.
  std::optional<std::string> earlier_receipt;
};

}  // namespace wend
