#include "search/hub_labels.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "geometry/point.h"
#include "search/frontier.h"
#include "search/path_sample.h"
#include "search/path_tree.h"

namespace wend {
namespace {

// Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013). Each node in turn becomes a hub, and
// labels the nodes to which no earlier hub lies on a shortest path. The same pruned searches, from
// random roots, give the sample that picks the order.
class LabelBuilder {
 public:
  struct Side {
    const Graph* graph;  // Leads from a hub to the nodes that it labels.
    std::vector<std::vector<HubEntry>> entries;
    std::vector<Labels::TreeNode> trees;
  };

  LabelBuilder(std::vector<Side>& sides, Budget& budget)
      : sides_(sides),
        budget_(budget),
        size_(sides.front().graph->size()),
        from_root_(size_, kFloatInfinity),
        places_(size_),
        is_hub_(size_),
        roots_(size_) {
    // The standard leaves std::shuffle's result to the library.
    std::mt19937 random(size_);
    std::ranges::iota(roots_, 0);
    for (uint32_t i = size_; i > 1; --i) std::swap(roots_[i - 1], roots_[random() % i]);
  }

  // The nodes in order of importance.
  const std::vector<uint32_t>& hubs() const { return hubs_; }

  bool Run() {
    constexpr size_t kFewestInRound = 4;
    while (hubs_.size() < size_) {
      std::optional<PathSample> sample = Sample();
      if (!sample) return false;
      for (const size_t until = hubs_.size() + std::max(kFewestInRound, hubs_.size() / 2);
           hubs_.size() < until;) {
        const uint32_t node = sample->TakeBest();
        if (node == kNoNode) break;
        AddHub(node);
        if (bytes() > budget_.bytes() || !budget_.Spend(0)) return false;
      }
    }
    return true;
  }

 private:
  size_t bytes() const {
    return sides_.size() * sides_.front().trees.size() * Labels::kBytesPerEntry;
  }

  // Empty if the budget is spent, or plainly will be.
  std::optional<PathSample> Sample() {
    constexpr size_t kVisitsPerNode = 12;
    std::erase_if(roots_, [this](uint32_t node) { return is_hub_[node]; });
    std::vector<PathTree> trees;
    size_t visits = 0;
    while (visits < kVisitsPerNode * size_ && trees.size() < roots_.size()) {
      const uint32_t root = roots_[trees.size()];
      trees.push_back(Grow(root, sides_.back(), sides_.front()));
      if (trees.back().empty()) trees.back().push_back({root, kNoNode, 0});
      visits += trees.back().size();
      if (!budget_.Spend(0)) return std::nullopt;
    }
    std::ranges::rotate(roots_, roots_.begin() + std::ssize(trees));
    const bool far_from_done = visits / trees.size() > size_ / 6;
    if (far_from_done && bytes() > budget_.bytes() / 3) return std::nullopt;
    return PathSample(size_, trees);
  }

  void AddHub(uint32_t node) {
    // Both trees are grown before either is added, or the hub would prune itself.
    std::vector<PathTree> trees;
    trees.reserve(sides_.size());
    for (size_t side = 0; side < sides_.size(); ++side) {
      trees.push_back(Grow(node, sides_[side], sides_[sides_.size() - 1 - side]));
    }
    for (size_t side = 0; side < sides_.size(); ++side) {
      const auto first = static_cast<uint32_t>(sides_[side].trees.size());
      for (const PathTreeNode& at : trees[side]) {
        sides_[side].entries[at.node].emplace_back(hubs_.size(), at.distance);
        sides_[side].trees.push_back({at.node, at.parent == kNoNode ? kNoNode : first + at.parent});
      }
    }
    is_hub_[node] = true;
    hubs_.push_back(node);
  }

  // The shortest paths from `root` through side's graph that no hub covers.
  PathTree Grow(uint32_t root, const Side& side, const Side& other) {
    for (const HubEntry entry : other.entries[root]) from_root_[entry.hub()] = entry.distance();
    PathTree tree;
    frontier_.Clear(size_);
    frontier_.Reach(root, 0, kNoNode);
    uint64_t work = 0;
    for (uint32_t node = frontier_.Take(); node != kNoNode; node = frontier_.Take()) {
      const double distance = frontier_.CostOf(node);
      const bool in_tree = places_[node] < tree.size() && tree[places_[node]].node == node;
      work += side.entries[node].size() + 64;
      // A hub covers the paths through it, even where rounding hides that from IsCovered.
      if (in_tree || is_hub_[node] || IsCovered(side.entries[node], distance)) continue;
      places_[node] = static_cast<uint32_t>(tree.size());
      tree.push_back({node, frontier_.ParentOf(node), static_cast<float>(distance)});
      work += 2 * side.graph->ArcsOf(node).size();
      for (const Arc& arc : side.graph->ArcsOf(node)) {
        if (frontier_.Improves(arc.head, distance + arc.cost)) {
          frontier_.Reach(arc.head, distance + arc.cost, places_[node]);
        }
      }
    }
    for (const HubEntry entry : other.entries[root]) from_root_[entry.hub()] = kFloatInfinity;
    budget_.Spend(work);
    return Arranged(std::move(tree));
  }

  // Paths that differ only by rounding are equally short. The latest hubs are the likeliest.
  bool IsCovered(std::span<const HubEntry> entries, double distance) const {
    const auto limit = static_cast<float>(distance * (1 + 3e-7));
    return std::any_of(entries.rbegin(), entries.rend(), [&](HubEntry entry) {
      return from_root_[entry.hub()] + entry.distance() <= limit;
    });
  }

  std::vector<Side>& sides_;
  Budget& budget_;
  uint32_t size_;
  std::vector<uint32_t> hubs_;
  Frontier frontier_;
  std::vector<float> from_root_;  // By hub.
  std::vector<uint32_t> places_;  // By node, in the tree being grown.
  std::vector<bool> is_hub_;
  std::vector<uint32_t> roots_;  // Not yet hubs, in the order that they will be sampled.
};

}  // namespace

std::optional<HubLabels> HubLabels::Build(const Graph& graph, bool directed, Labels::LeanOf lean_of,
                                          Budget& budget) {
  if (graph.size() > HubEntry::kMostHubs) return std::nullopt;
  const Graph reversed = directed ? graph.Reversed() : Graph();
  std::vector<LabelBuilder::Side> sides;
  if (directed) sides.push_back({&reversed});
  sides.push_back({&graph});
  for (LabelBuilder::Side& side : sides) side.entries.resize(graph.size());
  LabelBuilder builder(sides, budget);
  if (!builder.Run()) return std::nullopt;
  HubLabels labels;
  labels.nodes_ = builder.hubs();
  for (LabelBuilder::Side& side : sides) {
    labels.sides_.emplace_back(std::move(side.entries), std::move(side.trees), lean_of);
  }
  return labels;
}

}  // namespace wend
