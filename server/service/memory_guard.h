#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <utility>

#include "absl/status/status.h"

namespace wend {

// Stops worlds from growing while the process holds too much memory. Thread-safe.
class MemoryGuard {
 public:
  // `read_bytes` says how much the process holds.
  MemoryGuard(size_t limit_mb, std::function<size_t()> read_bytes)
      : limit_mb_(limit_mb), read_bytes_(std::move(read_bytes)) {}

  // Takes a new reading. Call it a few times a second, and during work that grows quickly.
  void Measure() const;

  // RESOURCE_EXHAUSTED if the last reading was past the limit.
  absl::Status CheckRoom() const;

 private:
  const size_t limit_mb_;
  const std::function<size_t()> read_bytes_;
  mutable std::atomic<size_t> held_mb_ = 0;
};

}  // namespace wend
