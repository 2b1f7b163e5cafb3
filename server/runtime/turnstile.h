#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace wend {

// A semaphore with the interface of a mutex: `room` threads can hold it at a time.
class Turnstile {
 public:
  explicit Turnstile(size_t room) : room_(room) {}

  void lock() {
    std::unique_lock guard(mutex_);
    freed_.wait(guard, [this] { return room_ > 0; });
    --room_;
  }

  void unlock() {
    const std::lock_guard guard(mutex_);
    ++room_;
    freed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  size_t room_;
};

}  // namespace wend
