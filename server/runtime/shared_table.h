#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

namespace wend {

// An array of pointers to immutable values, null at first, whose copies share the pages that they
// have not changed. One copy may be changed while other threads read others.
template <typename Value>
class SharedTable {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit SharedTable(size_t size)
      : pages_((size + kPageSize - 1) / kPageSize, std::make_shared<const Page>()) {}

  // `make(index)` gives each pointer.
  template <typename Make>
  SharedTable(size_t size, const Make& make) {
    for (size_t first = 0; first < size; first += kPageSize) {
      auto page = std::make_shared<Page>();
      for (size_t i = 0; i < kPageSize && first + i < size; ++i) (*page)[i] = make(first + i);
      pages_.push_back(std::move(page));
    }
  }

  const Pointer& operator[](size_t index) const {
    return (*pages_[index / kPageSize])[index % kPageSize];
  }

  void Set(size_t index, Pointer value) {
    auto page = std::make_shared<Page>(*pages_[index / kPageSize]);
    (*page)[index % kPageSize] = std::move(value);
    pages_[index / kPageSize] = std::move(page);
  }

  // Calls visit(index) wherever `other`, of the same size, holds another pointer.
  template <typename Visit>
  void ForEachDifference(const SharedTable& other, const Visit& visit) const {
    for (size_t page = 0; page < pages_.size(); ++page) {
      if (pages_[page] == other.pages_[page]) continue;
      for (size_t i = 0; i < kPageSize; ++i) {
        if ((*pages_[page])[i] != (*other.pages_[page])[i]) visit(page * kPageSize + i);
      }
    }
  }

 private:
  static constexpr size_t kPageSize = 32;
  using Page = std::array<Pointer, kPageSize>;

  std::vector<std::shared_ptr<const Page>> pages_;
};

}  // namespace wend
