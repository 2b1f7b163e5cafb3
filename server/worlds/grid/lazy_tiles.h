#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "runtime/lazy.h"
#include "runtime/shared_table.h"

namespace wend {

// Something worked out for each tile when first asked for, and shared with the other versions of
// the world in which it is the same. Thread-safe.
template <typename T>
class LazyTiles {
 public:
  // Shares all but the `stale` tiles with `previous`, unless that is null.
  LazyTiles(int count, const LazyTiles* previous, std::span<const int> stale)
      : slots_(previous != nullptr ? previous->slots_ : Fresh(count)), known_(count) {
    if (previous == nullptr) return;
    for (const int tile : stale) slots_.Set(tile, std::make_shared<Lazy<T>>());
  }

  // `make(tile)` gives the value if nobody has yet.
  template <typename Make>
  const T& Get(int tile, const Make& make) const {
    const T* value = known_[tile].load(std::memory_order_acquire);
    return value != nullptr ? *value : Learn(tile, make);
  }

 private:
  static SharedTable<Lazy<T>> Fresh(int count) {
    return {static_cast<size_t>(count), [](size_t) { return std::make_shared<Lazy<T>>(); }};
  }

  template <typename Make>
  [[gnu::noinline]] const T& Learn(int tile, const Make& make) const {
    const T& value = slots_[tile]->Get([&] { return make(tile); });
    known_[tile].store(&value, std::memory_order_release);
    return value;
  }

  SharedTable<Lazy<T>> slots_;
  mutable std::vector<std::atomic<const T*>> known_;  // A short cut into slots_.
};

}  // namespace wend
