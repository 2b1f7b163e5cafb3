#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace wend {

// Sets numbered from 0, in the order of their least members.
struct Partition {
  std::vector<uint32_t> set_of;
  uint32_t count = 0;
};

// Union-find over 0 to size - 1, with path halving. A set's root is its least member.
class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parent_(size) { std::ranges::iota(parent_, 0); }

  uint32_t RootOf(uint32_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  void Join(uint32_t one, uint32_t other) {
    one = RootOf(one);
    other = RootOf(other);
    parent_[std::max(one, other)] = std::min(one, other);
  }

  Partition Finish() && {
    uint32_t count = 0;
    for (uint32_t member = 0; member < parent_.size(); ++member) {
      parent_[member] = parent_[member] == member ? count++ : parent_[parent_[member]];
    }
    return {std::move(parent_), count};
  }

 private:
  std::vector<uint32_t> parent_;
};

}  // namespace wend
