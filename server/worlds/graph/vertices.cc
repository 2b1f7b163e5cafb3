#include "worlds/graph/vertices.h"

#include <algorithm>
#include <utility>

namespace wend {

Vertices::Vertices(Loaded loaded)
    : loaded_(std::make_shared<Loaded>(std::move(loaded))),
      size_(static_cast<uint32_t>(loaded_->vertices.size())) {
  std::vector<SharedTree<uint32_t>::Entry> entries;
  entries.reserve(size_);
  for (uint32_t number = 0; number < size_; ++number) {
    entries.push_back({loaded_->vertices[number].Bounds(), number});
  }
  by_bounds_ = SharedTree<uint32_t>(std::move(entries));
}

std::optional<uint32_t> Vertices::Find(const std::string& key) const {
  if (const auto later = later_numbers_.Find(key)) return *later;
  const auto first = loaded_->numbers.find(key);
  if (first == loaded_->numbers.end() || (*this)[first->second].key != key) return std::nullopt;
  return first->second;
}

std::optional<uint32_t> Vertices::Claim(const std::string& key) {
  if (const std::optional<uint32_t> known = Find(key)) return known;
  uint32_t number = first_spare_;
  if (number != kMost) {
    first_spare_ = (*this)[number].edges.front().other;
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
  if (!vertex.present && vertex.edges.empty()) {
    later_numbers_.Set(vertex.key, nullptr);
    vertex = {.edges = {{.other = std::exchange(first_spare_, number)}}};
  }
  Put(number, std::move(vertex));
}

void Vertices::Put(uint32_t number, Vertex vertex) {
  const auto& old = changed_[number / kBlockSize];
  auto block = old != nullptr ? std::make_shared<Block>(*old) : std::make_shared<Block>(kBlockSize);
  block->Set(number % kBlockSize, std::make_shared<Vertex>(std::move(vertex)));
  changed_.Set(number / kBlockSize, std::move(block));
}

void Vertices::ForEachDifference(const Vertices& other,
                                 absl::FunctionRef<void(uint32_t)> visit) const {
  if (loaded_ != other.loaded_) {
    for (uint32_t number = 0; number < size_; ++number) visit(number);
    return;
  }
  static const auto& unchanged = *new Block(kBlockSize);
  changed_.ForEachDifference(other.changed_, [&](size_t block) {
    const auto block_of = [block](const Vertices& version) -> const Block& {
      return version.changed_[block] != nullptr ? *version.changed_[block] : unchanged;
    };
    block_of(*this).ForEachDifference(block_of(other), [&](size_t i) {
      if (const size_t number = block * kBlockSize + i; number < size_)
        visit(static_cast<uint32_t>(number));
    });
  });
}

}  // namespace wend
