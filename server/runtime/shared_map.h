#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace wend {

// A map from names to immutable values whose copies share all that they have not changed: a hash
// trie with path copying. A copy takes constant time, and a change logarithmic time. Its order
// depends only on the changes made. One copy may be changed while other threads read others.
template <typename Value, typename Name = std::string>
class SharedMap {
 public:
  using Pointer = std::shared_ptr<const Value>;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // Null if absent.
  Pointer Find(const Name& name) const { return Peek(name); }

  // The same, valid until this copy changes.
  const Pointer& Peek(const Name& name) const {
    static const Pointer kAbsent;
    const Node* node = root_.get();
    for (size_t hash = Hash(name); node != nullptr && !node->children.empty(); hash /= kFanOut) {
      node = node->children[hash % kFanOut].get();
    }
    if (node == nullptr) return kAbsent;
    const auto found = std::ranges::find(node->entries, name, &Entry::first);
    return found == node->entries.end() ? kAbsent : found->second;
  }

  // A null `value` erases the name.
  void Set(const Name& name, Pointer value) {
    size_ += static_cast<size_t>(value != nullptr) - static_cast<size_t>(Peek(name) != nullptr);
    root_ = With(root_.get(), {name, std::move(value)}, 1);
  }

  // Calls visit(const Pointer&) for each value.
  template <typename Visit>
  void ForEach(const Visit& visit) const {
    Walk(root_.get(), nullptr, [&](const Entry& entry) { visit(entry.second); });
  }

  // The same for each that `other` does not hold. It passes over all that the two share.
  template <typename Visit>
  void ForEachNotIn(const SharedMap& other, const Visit& visit) const {
    Walk(root_.get(), other.root_.get(), [&](const Entry& entry) {
      if (other.Peek(entry.first) != entry.second) visit(entry.second);
    });
  }

  // Whether the two are copies of one map, neither changed since.
  bool SameAs(const SharedMap& other) const { return root_ == other.root_; }

 private:
  static constexpr size_t kFanOut = 16;
  static constexpr size_t kLeafSize = 8;
  static constexpr size_t kDeepest = size_t{1} << 60;

  using Entry = std::pair<Name, Pointer>;
  struct Node {  // A leaf has no children, and any other node no entries.
    std::vector<Entry> entries;
    std::vector<std::shared_ptr<const Node>> children;
  };

  static size_t Hash(const Name& name) { return std::hash<Name>()(name); }

  // `place` is the value of the hash digit that picks a child at this depth.
  static std::shared_ptr<const Node> With(const Node* old, Entry entry, size_t place) {
    auto node = old == nullptr ? std::make_shared<Node>() : std::make_shared<Node>(*old);
    const auto pass_down = [&](Entry moved) {
      auto& child = node->children[Hash(moved.first) / place % kFanOut];
      child = With(child.get(), std::move(moved), place * kFanOut);
    };
    if (!node->children.empty()) {
      pass_down(std::move(entry));
      return node;
    }
    std::erase_if(node->entries, [&](const Entry& held) { return held.first == entry.first; });
    if (entry.second != nullptr) node->entries.push_back(std::move(entry));
    if (node->entries.empty()) return nullptr;
    if (node->entries.size() > kLeafSize && place < kDeepest) {
      node->children.resize(kFanOut);
      for (Entry& moved : std::exchange(node->entries, {})) pass_down(std::move(moved));
    }
    return node;
  }

  template <typename Visit>
  static void Walk(const Node* node, const Node* skipped, const Visit& visit) {
    if (node == nullptr || node == skipped) return;
    for (const Entry& entry : node->entries) visit(entry);
    const bool paired = skipped != nullptr && !skipped->children.empty();
    for (size_t i = 0; i < node->children.size(); ++i)
      Walk(node->children[i].get(), paired ? skipped->children[i].get() : nullptr, visit);
  }

  std::shared_ptr<const Node> root_;
  size_t size_ = 0;
};

}  // namespace wend
