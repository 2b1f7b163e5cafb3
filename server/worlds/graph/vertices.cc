#include "worlds/graph/vertices.h"

#include <algorithm>
#include <utility>

namespace wend {

Vertices::Vertices(std::vector<Vertex> vertices, Numbers numbers)
    : size_(static_cast<uint32_t>(vertices.size())),
      first_numbers_(std::make_shared<Numbers>(std::move(numbers))) {
  std::vector<SharedTree<uint32_t>::Entry> entries;
  entries.reserve(size_);
  for (uint32_t number = 0; number < size_; ++number) {
    entries.push_back({vertices[number].Bounds(), number});
  }
  by_bounds_ = SharedTree<uint32_t>(std::move(entries));
  for (uint32_t first = 0; first < size_; first += kShelfSize) {
    const auto take = [&](size_t i) {
      return first + i < size_ ? std::make_shared<Vertex>(std::move(vertices[first + i])) : nullptr;
    };
    shelves_.Set(first / kShelfSize, std::make_shared<Shelf>(kShelfSize, take));
  }
}

std::optional<uint32_t> Vertices::Find(const std::string& key) const {
  if (const auto later = later_numbers_.Find(key)) return *later;
  const auto first = first_numbers_->find(key);
  if (first == first_numbers_->end() || (*this)[first->second].key != key) return std::nullopt;
  return first->second;
}

std::optional<uint32_t> Vertices::Claim(const std::string& key) {
  if (const std::optional<uint32_t> known = Find(key)) return known;
  uint32_t number = first_spare_;
  if (number != kMost) {
    first_spare_ = (*this)[number].ties.front().other;
  } else if (size_ < kMost) {
    number = size_++;
  } else {
    return std::nullopt;
  }
  later_numbers_.Set(key, std::make_shared<uint32_t>(number));
  Put(number, {.key = key});
  return number;
}

void Vertices::Change(uint32_t number, absl::FunctionRef<void(Vertex&)> change) {
  const Vertex& old = (*this)[number];
  Vertex vertex = old;
  change(vertex);
  if (old.present != vertex.present || old.Bounds() != vertex.Bounds()) {
    if (old.present) by_bounds_.Remove(old.Bounds(), number);
    if (vertex.present) by_bounds_.Add(vertex.Bounds(), number);
  }
  if (!vertex.present && vertex.ties.empty()) {
    later_numbers_.Set(vertex.key, nullptr);
    vertex = {.ties = {{.other = std::exchange(first_spare_, number)}}};
  }
  Put(number, std::move(vertex));
}

void Vertices::Put(uint32_t number, Vertex vertex) {
  const auto& old = shelves_[number / kShelfSize];
  auto shelf = old != nullptr ? std::make_shared<Shelf>(*old) : std::make_shared<Shelf>(kShelfSize);
  shelf->Set(number % kShelfSize, std::make_shared<Vertex>(std::move(vertex)));
  shelves_.Set(number / kShelfSize, std::move(shelf));
}

void Vertices::ForEachDifference(const Vertices& other,
                                 absl::FunctionRef<void(uint32_t)> visit) const {
  shelves_.ForEachDifference(other.shelves_, [&](size_t shelf) {
    if (shelves_[shelf] == nullptr) return;
    const auto report = [&](size_t i) {
      if (const size_t number = shelf * kShelfSize + i; number < size_)
        visit(static_cast<uint32_t>(number));
    };
    const auto& theirs = other.shelves_[shelf];
    shelves_[shelf]->ForEachDifference(theirs != nullptr ? *theirs : Shelf(kShelfSize), report);
  });
}

}  // namespace wend
