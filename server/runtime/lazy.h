#pragma once

#include <atomic>
#include <memory>

namespace wend {

// A value that is made when first asked for. Thread-safe, and nobody waits: threads that race each
// make one and all but the first are dropped, so the maker must always give an equal value.
template <typename T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(std::memory_order_acquire); }

  template <typename Make>
  const T& Get(const Make& make) const {
    const T* value = value_.load(std::memory_order_acquire);
    return value != nullptr ? *value : Fill(make);
  }

 private:
  template <typename Make>
  [[gnu::noinline]] const T& Fill(const Make& make) const {
    auto fresh = std::make_unique<const T>(make());
    const T* first = nullptr;
    if (!value_.compare_exchange_strong(first, fresh.get(), std::memory_order_acq_rel))
      return *first;
    return *fresh.release();
  }

  mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace wend
