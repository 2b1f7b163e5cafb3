#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace wend {

// Does a chore again and again on a thread of its own, with a pause before each time. Destruction
// waits for the chore, but not for the pause.
class Periodic {
 public:
  Periodic(std::chrono::milliseconds pause, std::function<void()> chore)
      : thread_([pause, chore = std::move(chore)](const std::stop_token& stop) {
          std::mutex mutex;
          std::condition_variable_any sleeper;
          std::unique_lock lock(mutex);
          while (!sleeper.wait_for(lock, stop, pause, [&stop] { return stop.stop_requested(); })) {
            chore();
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace wend
