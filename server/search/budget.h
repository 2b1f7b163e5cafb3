#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

namespace wend {

// What a build may use. Work is counted in steps, never in time, so that the same build ends the
// same way on every machine.
class Budget {
 public:
  // `wanted` is asked now and then whether anybody still waits for the result.
  Budget(
      uint64_t work, size_t bytes, std::function<bool()> wanted = [] { return true; })
      : work_(work), bytes_(bytes), wanted_(std::move(wanted)) {}

  size_t bytes() const { return bytes_; }

  // Returns false once the work is used up or the result is not wanted, and from then on.
  bool Spend(uint64_t work) {
    constexpr uint64_t kBetweenChecks = 1 << 16;
    spent_ += work;
    if (spent_ >= next_check_) {
      next_check_ = spent_ + kBetweenChecks;
      if (!wanted_()) work_ = 0;
    }
    return spent_ < work_;
  }

 private:
  uint64_t work_;
  size_t bytes_;
  std::function<bool()> wanted_;
  uint64_t spent_ = 0;
  uint64_t next_check_ = 0;
};

}  // namespace wend
