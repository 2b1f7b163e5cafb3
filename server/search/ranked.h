#pragma once

#include <bit>
#include <cstdint>

namespace wend {

// A distance, which must not be negative, and whose it is. Such floats order as their bits do, so
// the pair is one whole number, and the least of many is found with no branch.
class Ranked {
 public:
  constexpr Ranked(float distance, uint32_t item)
      : bits_(uint64_t{std::bit_cast<uint32_t>(distance)} << 32 | item) {}

  float distance() const { return std::bit_cast<float>(static_cast<uint32_t>(bits_ >> 32)); }
  uint32_t item() const { return static_cast<uint32_t>(bits_); }

  friend bool operator<(Ranked one, Ranked other) { return one.bits_ < other.bits_; }
  void LowerTo(Ranked other) { bits_ = other.bits_ < bits_ ? other.bits_ : bits_; }

 private:
  uint64_t bits_;
};

}  // namespace wend
