#include "runtime/seats.h"

#include <utility>

namespace wend {

void Seats::Start(Lane lane, bool brief, std::function<void()> task) {
  if (const std::lock_guard lock(mutex_); !TakeFree()) {
    const bool backlog = express_.CountIn(lane) + ordinary_.CountIn(lane) >= Rotation::kMostPaused;
    return Join(brief && !backlog ? express_ : ordinary_, lane, {.task = std::move(task)});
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
  const std::future<void> seated = Pause(express_, lane);
  lock.unlock();
  seated.wait();
}

void Seats::Yield(Lane lane) {
  std::unique_lock lock(mutex_);
  if (waiting_ == 0) return;
  const std::future<void> seated = Pause(ordinary_, lane);
  ordinary_.PassOver(lane);  // It has just had a turn.
  lock.unlock();
  Leave();
  seated.wait();
}

bool Seats::TakeFree() {
  if (free_ == 0) return false;
  --free_;
  return true;
}

void Seats::Join(Rotation& queue, Lane lane, Rotation::Waiter waiter) {
  queue.Push(lane, std::move(waiter));
  ++waiting_;
  express_waiting_ = !express_.empty();
}

std::future<void> Seats::Pause(Rotation& queue, Lane lane) {
  std::promise<void> wake;
  std::future<void> seated = wake.get_future();
  Join(queue, lane, {.wake = std::move(wake)});
  return seated;
}

Rotation& Seats::NextQueue() {
  if (ordinary_.empty()) return express_;
  if (!express_.empty()) {
    const Clock::time_point now = Clock::now();
    if (!passed_over_since_) passed_over_since_ = now;
    if (now - *passed_over_since_ < kHeadStart) return express_;
  }
  passed_over_since_.reset();
  return ordinary_;
}

void Seats::Launch(std::function<void()> task) {
  threads_.Run([this, task = std::move(task)]() mutable {
    for (; task; task = PassOn()) std::exchange(task, nullptr)();
  });
}

std::function<void()> Seats::PassOn() {
  std::unique_lock lock(mutex_);
  if (waiting_ == 0) {
    ++free_;
    return nullptr;
  }
  Rotation::Waiter next = NextQueue().Pop();
  --waiting_;
  express_waiting_ = !express_.empty();
  lock.unlock();
  if (next.wake) next.wake->set_value();
  return std::move(next.task);
}

}  // namespace wend
