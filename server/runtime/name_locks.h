#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <string>
#include <utility>

namespace wend {

// A mutex for every string. Only those that are held take memory.
class NameLocks {
 public:
  using Clock = std::chrono::steady_clock;

  // Holds a name for its lifetime, unless it is still held by another at `deadline`.
  class Lock {
   public:
    Lock(NameLocks& locks, std::string name, Clock::time_point deadline = Clock::time_point::max())
        : locks_(locks), name_(std::move(name)) {
      std::unique_lock guard(locks_.mutex_);
      held_ = locks_.freed_.wait_until(guard, deadline,
                                       [this] { return locks_.names_.insert(name_).second; });
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

    ~Lock() {
      if (!held_) return;
      const std::lock_guard guard(locks_.mutex_);
      locks_.names_.erase(name_);
      locks_.freed_.notify_all();
    }

    bool held() const { return held_; }

   private:
    NameLocks& locks_;
    const std::string name_;
    bool held_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::set<std::string> names_;
};

}  // namespace wend
