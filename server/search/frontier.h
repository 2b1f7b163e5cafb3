#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "geometry/point.h"
#include "search/graph.h"
#include "search/ranked.h"

namespace wend {

// The state of a best-first search over numbered nodes: Dijkstra's algorithm if no estimates are
// given, and A* if they are. A node that improves after it was taken comes up again, so estimates
// need only never be too high. Reuse one to keep its memory: clearing takes constant time.
class Frontier {
 public:
  // Forgets everything, and makes room for at least `size` nodes.
  void Clear(size_t size) {
    heap_.clear();
    if (++round_ == 0) {
      std::ranges::fill(states_, State{});
      round_ = 1;
    }
    Grow(size);
  }

  void Grow(size_t size) {
    if (states_.size() < size) states_.resize(size);
  }

  // Infinite for a node that has not been reached.
  double CostOf(uint32_t node) const {
    return states_[node].round == round_ ? states_[node].cost : kInfinity;
  }
  uint32_t ParentOf(uint32_t node) const { return states_[node].parent; }

  // Sums in another order differ in their last bits, which is no improvement.
  bool Improves(uint32_t node, double cost) const { return cost * (1 + 1e-12) < CostOf(node); }

  void Reach(uint32_t node, double cost, uint32_t parent, double estimate = 0) {
    states_[node] = {cost, parent, round_, true};
    // Weighting the estimate by a hair breaks ties towards the goal.
    const auto key = static_cast<float>(cost + estimate * (1 + 1e-6));
    const Ranked item(key, node);
    heap_.push_back(item);
    Raise(heap_.size() - 1, item);
  }

  // Takes the waiting node whose cost and estimate are least, if they are under `limit`.
  uint32_t Take(double limit = kInfinity) {
    while (!heap_.empty()) {
      const uint32_t node = heap_.front().item();
      if (heap_.front().distance() >= limit) break;
      DropFirst();
      if (std::exchange(states_[node].waiting, false)) return node;
    }
    return kNoNode;
  }

  size_t capacity() const { return states_.size(); }

 private:
  struct State {
    double cost = 0;
    uint32_t parent = 0;
    uint16_t round = 0;
    bool waiting = false;
  };

  void Raise(size_t hole, Ranked item) {
    for (; hole > 0 && item < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = item;
  }

  // As std::pop_heap, but with no branch on the comparisons, which cannot be predicted.
  void DropFirst() {
    const size_t last = heap_.size() - 1;
    size_t hole = 0;
    for (size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<size_t>(heap_[child + 1] < heap_[child]);
      heap_[hole] = heap_[child];
      hole = child;
    }
    Raise(hole, heap_[last]);
    heap_.pop_back();
  }

  std::vector<State> states_;
  std::vector<Ranked> heap_;
  uint16_t round_ = 1;
};

}  // namespace wend
