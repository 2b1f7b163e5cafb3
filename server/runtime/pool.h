#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace wend {

// Scratch objects that threads borrow and give back, so that a query allocates nothing. There are
// never more than were once in use together. Thread-safe. It must outlive its loans.
template <typename T>
class Pool {
 public:
  struct GiveBack {
    Pool* pool;
    void operator()(T* borrowed) const {
      const std::lock_guard lock(pool->mutex_);
      pool->idle_.emplace_back(borrowed);
    }
  };
  using Loan = std::unique_ptr<T, GiveBack>;

  // `make()` gives a unique pointer to a new object, if none is idle.
  template <typename Make>
  Loan Borrow(const Make& make) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return {make().release(), {this}};
    }
    Loan loan = {idle_.back().release(), {this}};
    idle_.pop_back();
    return loan;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace wend
