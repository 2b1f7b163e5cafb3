#include "runtime/seats.h"

#include <utility>

namespace wend {

void Seats::Start(Lane lane, std::function<void()> task) {
  {
    const std::lock_guard lock(mutex_);
    if (!TakeFree()) return Join(lane).waiters.push_back({.task = std::move(task)});
  }
  Launch(std::move(task));
}

bool Seats::TryStart(std::function<void()> task) {
  if (const std::lock_guard lock(mutex_); !TakeFree()) return false;
  Launch(std::move(task));
  return true;
}

void Seats::Leave() {
  if (std::function<void()> task = PassOn()) Launch(std::move(task));
}

void Seats::Return(Lane lane) {
  std::unique_lock lock(mutex_);
  if (TakeFree()) return;
  const std::future<void> seated = Pause(lane, /*first=*/true);
  lock.unlock();
  seated.wait();
}

void Seats::Yield(Lane lane) {
  std::unique_lock lock(mutex_);
  if (waiting_ == 0) return;
  const std::future<void> seated = Pause(lane, /*first=*/false);
  if (rotation_.front() == lane) {  // It has just had a turn.
    rotation_.pop_front();
    rotation_.push_back(lane);
  }
  lock.unlock();
  Leave();
  seated.wait();
}

bool Seats::TakeFree() {
  if (free_ == 0) return false;
  --free_;
  return true;
}

Seats::Queue& Seats::Join(Lane lane) {
  ++waiting_;
  const auto [queue, added] = queues_.try_emplace(lane);
  if (added) rotation_.push_back(lane);
  return queue->second;
}

std::future<void> Seats::Pause(Lane lane, bool first) {
  // A paused task holds a thread and its memory, so a lane with this many finishes them first.
  constexpr size_t kMostPaused = 16;
  Queue& queue = Join(lane);
  const bool crowded = ++queue.threads > kMostPaused;
  Waiter& waiter = first || crowded ? queue.waiters.emplace_front() : queue.waiters.emplace_back();
  return waiter.wake.emplace().get_future();
}

void Seats::Launch(std::function<void()> task) {
  threads_.Run([this, task = std::move(task)]() mutable {
    for (; task; task = PassOn()) std::exchange(task, nullptr)();
  });
}

std::function<void()> Seats::PassOn() {
  std::unique_lock lock(mutex_);
  if (rotation_.empty()) {
    ++free_;
    return nullptr;
  }
  const auto place = queues_.find(rotation_.front());
  rotation_.pop_front();
  Queue& queue = place->second;
  Waiter next = std::move(queue.waiters.front());
  queue.waiters.pop_front();
  --waiting_;
  if (next.wake) --queue.threads;
  if (queue.waiters.empty()) {
    queues_.erase(place);
  } else {
    rotation_.push_back(place->first);
  }
  lock.unlock();
  if (next.wake) next.wake->set_value();
  return std::move(next.task);
}

}  // namespace wend
