#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace wend {

// Starts every task at once on a thread of its own, so that tasks may block. It reuses the thread
// that finished last, whose caches and scratch memory are warm. Thread-safe.
class ThreadPool {
 public:
  // Threads beyond the first `kept` end when they have been idle for a while.
  explicit ThreadPool(size_t kept) : kept_(kept) {}

  // Waits for all tasks, and for those that they start.
  ~ThreadPool();

  void Run(std::function<void()> task);

 private:
  struct Worker {
    std::function<void()> task;
    std::condition_variable wake;
    std::thread thread;
  };

  void Serve(std::list<Worker>::iterator self);
  bool AwaitTask(Worker& worker, std::unique_lock<std::mutex>& lock);

  const size_t kept_;
  std::mutex mutex_;
  std::list<Worker> workers_;
  std::vector<Worker*> idle_;
  std::thread last_ended_;  // Each thread that ends joins the one before it.
  std::condition_variable all_ended_;
  bool stopping_ = false;
};

}  // namespace wend
