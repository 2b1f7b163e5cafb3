#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <optional>

#include "absl/container/flat_hash_map.h"

namespace wend {

// Callers that share one place in the queue, such as those of one world.
using Lane = uint64_t;

// A queue in which lanes take turns. A lane gives its turns alternately to its new tasks and to its
// paused ones, each in order of arrival. Not thread-safe.
class Rotation {
 public:
  // A task that has not begun, or else a paused thread to wake.
  struct Waiter {
    std::function<void()> task;
    std::optional<std::promise<void>> wake;
  };

  // A paused task holds a thread and its memory, so a lane with this many finishes them first.
  static constexpr size_t kMostPaused = 16;

  bool empty() const { return order_.empty(); }
  size_t CountIn(Lane lane) const;

  void Push(Lane lane, Waiter waiter);

  // There must be one.
  Waiter Pop();

  // If `lane` is next, sends it to the back.
  void PassOver(Lane lane);

 private:
  struct Queue {
    size_t size() const { return fresh.size() + paused.size(); }

    std::deque<Waiter> fresh;
    std::deque<Waiter> paused;
    bool began_one = false;  // In its last turn.
  };

  absl::flat_hash_map<Lane, Queue> queues_;
  std::deque<Lane> order_;  // The keys of `queues_`.
};

}  // namespace wend
