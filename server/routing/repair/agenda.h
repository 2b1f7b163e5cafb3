#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace wend {

// A priority queue for a search that knows about where it will end. Tasks whose `key` is within a
// horizon are in a heap. Most are beyond it and never needed, and those wait unsorted.
template <typename Task>
class Agenda {
 public:
  // No key will be much less than `least`.
  void Reset(double least, double horizon) {
    least_ = least;
    horizon_ = horizon;
    heap_.clear();
    waiting_.clear();
  }

  bool IsDistant(float key) const { return key > horizon_; }

  void Add(const Task& task) {
    if (IsDistant(task.key)) return waiting_.push_back(task);
    heap_.push_back(task);
    std::ranges::push_heap(heap_, std::greater(), &Task::key);
  }

  std::optional<Task> Take() {
    if (heap_.empty() && !waiting_.empty()) Widen();
    if (heap_.empty()) return std::nullopt;
    std::ranges::pop_heap(heap_, std::greater(), &Task::key);
    const Task task = heap_.back();
    heap_.pop_back();
    return task;
  }

 private:
  void Widen() {
    const double nearest = std::ranges::min_element(waiting_, {}, &Task::key)->key;
    horizon_ = std::max(nearest, least_ + 3 * (horizon_ - least_));
    const auto woken = std::partition(waiting_.begin(), waiting_.end(),
                                      [this](const Task& task) { return IsDistant(task.key); });
    heap_.assign(woken, waiting_.end());
    waiting_.erase(woken, waiting_.end());
    std::ranges::make_heap(heap_, std::greater(), &Task::key);
  }

  double least_ = 0;
  double horizon_ = 0;
  std::vector<Task> heap_;
  std::vector<Task> waiting_;
};

}  // namespace wend
