#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <future>
#include <mutex>
#include <optional>

#include "runtime/rotation.h"
#include "runtime/thread_pool.h"

namespace wend {

// A fixed number of rights to compute. A task gets a thread only with its first seat, so a queue of
// short tasks runs on as many threads as there are seats. Thread-safe.
//
// It is a feedback queue of two levels. A task that looks brief waits in the express queue, which
// goes first, and once it has yielded it waits in the ordinary one. Two rules keep that fair: a
// lane with a backlog gets no express tasks, and the ordinary queue is passed over for kHeadStart
// at most.
class Seats {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Seats(size_t count) : free_(count), threads_(count) {}

  // Runs `task` on a pooled thread once it has a seat, which it must hold when it returns.
  void Start(Lane lane, bool brief, std::function<void()> task);

  // The same, only if a seat is free now.
  bool TryStart(std::function<void()> task);

  // Gives up the calling thread's seat.
  void Leave();

  // Waits for a seat, in the express queue, since others may be waiting for what the caller holds.
  void Return(Lane lane);

  // Lets those who wait have a turn with the calling thread's seat.
  void Yield(Lane lane);

  // Hints, which take no lock.
  bool wanted() const { return waiting_.load(std::memory_order_relaxed) > 0; }
  bool wanted_at_once() const { return express_waiting_.load(std::memory_order_relaxed); }
  bool spare() const { return free_.load(std::memory_order_relaxed) > 0; }

 private:
  static constexpr std::chrono::microseconds kHeadStart{500};

  // These need `mutex_`.
  bool TakeFree();
  void Join(Rotation& queue, Lane lane, Rotation::Waiter waiter);
  std::future<void> Pause(Rotation& queue, Lane lane);
  Rotation& NextQueue();

  void Launch(std::function<void()> task);
  // Hands a seat to the next waiter. If that has no thread yet, returns its task.
  std::function<void()> PassOn();

  std::mutex mutex_;
  std::atomic<size_t> free_;
  std::atomic<size_t> waiting_ = 0;
  std::atomic<bool> express_waiting_ = false;
  Rotation express_;
  Rotation ordinary_;
  std::optional<Clock::time_point> passed_over_since_;  // Of `ordinary_`.
  ThreadPool threads_;  // Last, so that tasks end before the rest is destroyed.
};

}  // namespace wend
