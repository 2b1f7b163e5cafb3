#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "search/budget.h"
#include "search/graph.h"

namespace wend {

// A hub and the distance to or from it. Where labels of several nodes are merged, `gate` says which
// of them the distance starts at; in a node's own label it is 0.
class HubEntry {
 public:
  static constexpr int kGateBits = 12;
  static constexpr uint32_t kMostGates = 1 << kGateBits;
  static constexpr uint32_t kMostHubs = 1 << (32 - kGateBits);

  HubEntry() = default;
  HubEntry(uint32_t hub, float distance, uint32_t gate = 0)
      : key_(hub << kGateBits | gate), distance_(distance) {}

  uint32_t hub() const { return key_ >> kGateBits; }
  uint32_t gate() const { return key_ % kMostGates; }
  float distance() const { return distance_; }

 private:
  uint32_t key_ = 0;
  float distance_ = 0;
};

// For each node, its distances to (or from) a few hubs, and the shortest paths there.
class Labels {
 public:
  // One hub's tree of shortest paths, parents before children. The hub is first.
  struct TreeNode {
    uint32_t node;
    uint32_t parent;  // Its place among all the trees' nodes; kNoNode for the hub.
  };
  // The lean (geometry/lean.h) at `node` of its arc to `neighbour`.
  using LeanOf = absl::FunctionRef<float(uint32_t node, uint32_t neighbour)>;

  // A node's entries are in the order in which it appears in `trees`.
  Labels(std::vector<std::vector<HubEntry>> entries, std::vector<TreeNode> trees, LeanOf lean_of);

  // The entries of `node` whose paths can follow a line that has `lean` there.
  std::span<const HubEntry> Of(uint32_t node, float lean = 0) const;

  // Where `node` is in the tree of `hub`, which must be in its label.
  uint32_t PlaceOf(uint32_t node, uint32_t hub) const {
    uint32_t entry = first_[node];
    while (entries_[entry].hub() != hub) ++entry;
    return places_[entry];
  }

  const TreeNode& TreeNodeAt(uint32_t place) const { return trees_[place]; }

  // Starts to load the way from a place to its hub. Most parents lie just before their children.
  void Prefetch(uint32_t place) const {
    constexpr uint32_t kPerLine = 64 / sizeof(TreeNode);
    __builtin_prefetch(&trees_[place]);
    __builtin_prefetch(&trees_[std::max(place, kPerLine) - kPerLine]);
  }

  size_t size() const { return entries_.size(); }
  size_t bytes() const {
    return entries_.size() * kBytesPerEntry + first_.size() * sizeof(uint32_t);
  }

  static constexpr size_t kBytesPerEntry =
      sizeof(HubEntry) + sizeof(int8_t) + sizeof(uint32_t) + sizeof(TreeNode);

 private:
  std::vector<uint32_t> first_;
  std::vector<HubEntry> entries_;  // Each node's are in order of lean.
  std::vector<int8_t> leans_;
  std::vector<uint32_t> places_;  // Of each entry's node in its hub's tree.
  std::vector<TreeNode> trees_;
};

// Hub labels (Cohen et al., 2003): a shortest path between any two nodes passes a hub that is in
// the first's label `out()` and in the second's label `in()`. Hubs are numbered by importance.
class HubLabels {
 public:
  // Empty if the labels outgrow `budget`. Unless `directed`, every arc must have a reverse that
  // costs the same. The result depends on nothing but the arguments.
  static std::optional<HubLabels> Build(const Graph& graph, bool directed, Labels::LeanOf lean_of,
                                        Budget& budget);

  const Labels& out() const { return sides_.front(); }
  const Labels& in() const { return sides_.back(); }
  size_t bytes() const { return out().bytes() + (sides_.size() > 1 ? in().bytes() : 0); }
  uint32_t NodeOf(uint32_t hub) const { return nodes_[hub]; }
  std::span<const Labels> sides() const { return sides_; }  // One, or `out` and then `in`.

 private:
  std::vector<Labels> sides_;
  std::vector<uint32_t> nodes_;  // By hub.
};

}  // namespace wend
