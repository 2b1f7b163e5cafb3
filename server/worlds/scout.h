#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace wend {

// Puts off finding a world's islands, which takes a pass over all of it, by showing that two pieces
// are joined with a greedy best-first search. It gives up for good once its searches together have
// used an allowance, so it wastes no more than that. Thread-safe.
class Scout {
 public:
  explicit Scout(int64_t allowance) : allowance_(allowance) {}
  Scout(const Scout& other) : allowance_(other.allowance_.load()) {}

  void Retire() const { allowance_ = 0; }

  // False says nothing. expand(piece, meet) calls meet(next, its distance from `to`) for each piece
  // that `piece` leads to.
  template <typename Expand>
  bool Finds(uint32_t from, uint32_t to, const Expand& expand) const {
    const int64_t most = allowance_.load(std::memory_order_relaxed);
    if (most <= 0 || from == to) return from == to;
    using Lead = std::pair<double, uint32_t>;
    std::priority_queue<Lead, std::vector<Lead>, std::greater<>> leads;
    absl::flat_hash_set<uint32_t> met = {from};
    for (leads.emplace(0, from); !leads.empty() && !met.contains(to) && std::ssize(met) < most;) {
      const uint32_t piece = leads.top().second;
      leads.pop();
      expand(piece, [&](uint32_t next, double distance) {
        if (met.insert(next).second) leads.emplace(distance, next);
      });
    }
    allowance_ -= std::ssize(met);
    return met.contains(to);
  }

 private:
  mutable std::atomic<int64_t> allowance_;  // In pieces.
};

}  // namespace wend
