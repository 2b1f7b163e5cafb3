#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wend {

// A set of hubs is the words of its bit set that are not empty. Its members have places in some
// list, one after another in the order of their bits.
struct HubWord {
  static constexpr uint32_t kBits = 64;

  uint64_t bits = 0;
  uint32_t number = 0;       // Among all the words of the bit set.
  uint32_t first_place = 0;  // Of its lowest member.
};

// The places of a hub that is in both of two sets.
struct HubMatch {
  uint32_t one;
  uint32_t other;
};

// Intersects sets of hubs, a word at a time. For one thread.
class HubMatcher {
 public:
  explicit HubMatcher(uint32_t hubs)
      : table_(hubs / HubWord::kBits + 1), shared_(table_.size() + 1) {}

  // Writes the matches, and returns how many there are. There must be room for kBits a word.
  size_t Match(std::span<const HubWord> one, std::span<const HubWord> other, HubMatch* matches);

 private:
  std::vector<HubWord> table_;  // By number. Empty between calls.
  std::vector<const HubWord*> shared_;
};

}  // namespace wend
