#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <stop_token>

#include "absl/container/flat_hash_map.h"
#include "runtime/job.h"
#include "runtime/seats.h"

namespace wend {

// Runs calls as plain blocking code, no more than `threads` of them computing at a time. A long
// call takes turns with the others, and spreads over the threads that they leave idle. Thread-safe.
class Workers {
 public:
  // It holds `most_calls` at most, running or queued. Destruction waits for them.
  Workers(size_t threads, size_t most_calls) : most_calls_(most_calls), seats_(threads) {}

  // Queues `call`, which runs even if it is cancelled first. Returns false, and drops it, if `lane`
  // already holds as many calls as there is room left. So one lane fills half of the queue at most,
  // and a quiet lane still gets in (Choudhury and Hahne's dynamic threshold).
  bool Submit(Lane lane, std::stop_token cancelled, std::function<void(Job&)> call);

  // How many calls are running or queued.
  size_t calls() const;

 private:
  bool Admit(Lane lane);
  void Dismiss(Lane lane);

  const size_t most_calls_;
  mutable std::mutex mutex_;
  size_t calls_ = 0;
  absl::flat_hash_map<Lane, size_t> calls_by_lane_;
  Seats seats_;  // Last, so that calls end before the rest is destroyed.
};

}  // namespace wend
