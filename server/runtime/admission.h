#pragma once

#include <chrono>
#include <cstddef>
#include <limits>
#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "runtime/rotation.h"

namespace wend {

// Decides which calls may join the queue, and counts them until they end. Thread-safe.
//
// A lane may hold only as many calls, and as many bytes, as there is room left. So one lane fills
// half of the queue at most, and a quiet lane still gets in (Choudhury and Hahne's dynamic
// threshold). A lane is also closed while its calls, at the pace at which they have been ending,
// would keep a new one waiting too long (Little's law).
class Admission {
 public:
  using Clock = std::chrono::steady_clock;

  struct Limits {
    size_t calls = 0;
    size_t bytes = std::numeric_limits<size_t>::max();
    Clock::duration wait = Clock::duration::max();
  };

  enum class Verdict { kAdmitted, kTooMany, kTooLarge, kTooSlow };

  // A lane with fewer calls than this is not judged by its pace, so a burst gets in.
  static constexpr size_t kBurst = 64;

  explicit Admission(const Limits& limits) : limits_(limits) {}

  // A call of any size gets in while no bytes are held, and one of 0 bytes is never too large.
  Verdict Admit(Lane lane, size_t bytes, Clock::time_point now);

  // Ends a call that was admitted.
  void Dismiss(Lane lane, size_t bytes, Clock::time_point now);

  size_t calls() const;

 private:
  struct Share {
    size_t calls = 0;
    size_t bytes = 0;
    Clock::time_point last_end;  // Or when the first call came.
    Clock::duration pace{};      // A moving average of the time between ends.
  };

  Verdict Judge(const Share& share, size_t bytes) const;

  const Limits limits_;
  mutable std::mutex mutex_;
  size_t calls_ = 0;
  size_t bytes_ = 0;
  absl::flat_hash_map<Lane, Share> shares_;  // Of the lanes that hold calls.
};

}  // namespace wend
