#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace wend {

// A bucket queue (Dial, 1969). A bucket is narrower than the cheapest step, so no cell in it can
// improve another but by a link, and its order does not matter. Buckets that are too far ahead for
// the ring wait in a heap.
class CellQueue {
 public:
  explicit CellQueue(double cheapest_step) : per_cost_(1.001 / cheapest_step) {}

  int64_t current() const { return current_; }

  int64_t BucketOf(double cost) const {
    constexpr double kLast = 1e18;
    return static_cast<int64_t>(std::min(cost * per_cost_, kLast));
  }

  // `bucket` is the current one or a later.
  void Push(uint32_t cell, int64_t bucket) {
    if (bucket - current_ >= kRing) return far_.emplace(bucket, cell);
    ring_[bucket & (kRing - 1)].push_back(cell);
    last_ = std::max(last_, bucket);
  }

  // Swaps the first cells that wait into `cells`. Returns false if none do.
  bool Take(std::vector<uint32_t>& cells) {
    cells.clear();
    for (;; ++current_) {
      if (current_ > last_) {
        if (far_.empty()) return false;
        current_ = far_.top().first;
      }
      for (; !far_.empty() && far_.top().first == current_; far_.pop())
        Push(far_.top().second, current_);
      cells.swap(ring_[current_ & (kRing - 1)]);
      if (!cells.empty()) return true;
    }
  }

 private:
  static constexpr int64_t kRing = 64;
  using Far = std::pair<int64_t, uint32_t>;

  double per_cost_;
  int64_t current_ = 0;
  int64_t last_ = 0;  // No later bucket of the ring holds a cell.
  std::array<std::vector<uint32_t>, kRing> ring_;
  std::priority_queue<Far, std::vector<Far>, std::greater<>> far_;
};

}  // namespace wend
