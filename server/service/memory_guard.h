#pragma once

#include <atomic>
#include <cstddef>

#include "absl/status/status.h"

namespace wend {

// Stops worlds from growing while the process holds too much memory. Thread-safe.
class MemoryGuard {
 public:
  explicit MemoryGuard(size_t limit_mb) : limit_mb_(limit_mb) {}

  // Takes a new reading. Call it a few times a second, and during work that grows quickly.
  void Measure() const;

  // RESOURCE_EXHAUSTED if the last reading was past the limit.
  absl::Status CheckRoom() const;

 private:
  const size_t limit_mb_;
  mutable std::atomic<size_t> held_mb_ = 0;
};

}  // namespace wend
