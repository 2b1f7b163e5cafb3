#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "runtime/admission.h"
#include "runtime/job.h"
#include "runtime/seats.h"

namespace wend {

// Runs calls as plain blocking code, no more than `threads` of them computing at a time. A long
// call takes turns with the others, and spreads over the threads that they leave idle. Thread-safe.
class Workers {
 public:
  // A request of up to this size is taken to be brief until it proves otherwise. It goes ahead of
  // larger ones, and is neither queued nor shed with those of its lane.
  static constexpr size_t kSmallRequestBytes = 8192;

  // Destruction waits for the calls that are running or queued.
  Workers(size_t threads, const Admission::Limits& limits) : admission_(limits), seats_(threads) {}
  Workers(size_t threads, size_t most_calls) : Workers(threads, {.calls = most_calls}) {}

  // Queues `call`, which runs even if it is cancelled first, or else drops it and says why.
  Admission::Verdict Submit(Lane lane, std::stop_token cancelled, std::function<void(Job&)> call,
                            size_t request_bytes = 0);

  // How many calls are running or queued.
  size_t calls() const { return admission_.calls(); }

 private:
  Admission admission_;
  Seats seats_;  // Last, so that calls end before the rest is destroyed.
};

}  // namespace wend
