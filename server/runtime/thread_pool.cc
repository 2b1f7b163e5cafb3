#include "runtime/thread_pool.h"

#include <pthread.h>

#include <chrono>
#include <utility>

namespace wend {

ThreadPool::~ThreadPool() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  for (Worker* worker : idle_) worker->wake.notify_one();
  all_ended_.wait(lock, [this] { return workers_.empty(); });
  lock.unlock();
  if (last_ended_.joinable()) last_ended_.join();
}

void ThreadPool::Run(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) {
    const auto worker = workers_.emplace(workers_.end());
    worker->task = std::move(task);
    worker->thread = std::thread([this, worker] { Serve(worker); });
    return;
  }
  idle_.back()->task = std::move(task);
  idle_.back()->wake.notify_one();
  idle_.pop_back();
}

void ThreadPool::Serve(std::list<Worker>::iterator self) {
  pthread_setname_np(pthread_self(), "wend-worker");
  std::unique_lock lock(mutex_);
  do {
    lock.unlock();
    std::exchange(self->task, nullptr)();
    lock.lock();
  } while (AwaitTask(*self, lock));
  std::thread before = std::exchange(last_ended_, std::move(self->thread));
  workers_.erase(self);
  all_ended_.notify_one();
  lock.unlock();
  if (before.joinable()) before.join();
}

bool ThreadPool::AwaitTask(Worker& worker, std::unique_lock<std::mutex>& lock) {
  constexpr std::chrono::seconds kIdleLife(10);
  idle_.push_back(&worker);
  while (!worker.wake.wait_for(lock, kIdleLife, [&] { return worker.task || stopping_; })) {
    if (workers_.size() > kept_) break;
  }
  if (worker.task) return true;
  std::erase(idle_, &worker);
  return false;
}

}  // namespace wend
