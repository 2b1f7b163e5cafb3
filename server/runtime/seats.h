#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "runtime/thread_pool.h"

namespace wend {

// Callers that share one place in the queue, such as those of one world.
using Lane = uint64_t;

// A fixed number of rights to compute. Lanes take free seats in rotation, and each lane is first
// come, first served. A task gets a thread only with its first seat, so a queue of short tasks runs
// on as many threads as there are seats. Thread-safe.
class Seats {
 public:
  explicit Seats(size_t count) : free_(count), threads_(count) {}

  // Runs `task` on a pooled thread once it has a seat, which it must hold when it returns.
  void Start(Lane lane, std::function<void()> task);

  // The same, only if a seat is free now.
  bool TryStart(std::function<void()> task);

  // Gives up the calling thread's seat.
  void Leave();

  // Waits for a seat, ahead of the rest of `lane`.
  void Return(Lane lane);

  // Lets those who wait have a turn with the calling thread's seat.
  void Yield(Lane lane);

  // Hints, which take no lock.
  bool wanted() const { return waiting_.load(std::memory_order_relaxed) > 0; }
  bool spare() const { return free_.load(std::memory_order_relaxed) > 0; }

 private:
  // A task that has not begun, or else a thread to wake.
  struct Waiter {
    std::function<void()> task;
    std::optional<std::promise<void>> wake;
  };
  struct Queue {
    std::deque<Waiter> waiters;
    size_t threads = 0;
  };

  bool TakeFree();
  Queue& Join(Lane lane);
  std::future<void> Pause(Lane lane, bool first);
  void Launch(std::function<void()> task);
  // Hands a seat to the next waiter. If that has no thread yet, returns its task.
  std::function<void()> PassOn();

  std::mutex mutex_;
  std::atomic<size_t> free_;
  std::atomic<size_t> waiting_ = 0;
  absl::flat_hash_map<Lane, Queue> queues_;
  std::deque<Lane> rotation_;  // The keys of `queues_`.
  ThreadPool threads_;         // Last, so that tasks end before the rest is destroyed.
};

}  // namespace wend
