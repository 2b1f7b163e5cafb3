#include "worlds/graph/graph_islands.h"

#include <algorithm>
#include <optional>

#include "search/disjoint_sets.h"

namespace wend {

template <typename Visit>
void GraphIslands::ForEachEdge(uint32_t node, const Visit& visit) const {
  const Vertex* vertex = world_->vertices().Present(node);
  if (vertex == nullptr) return;
  for (const Tie& tie : vertex->ties) {
    if (world_->CostOf(*vertex, tie, tie.out ? Direction::kOut : Direction::kIn, costs_) <
        kInfinity) {
      visit(tie, (tie.in && tie.out) || !world_->has_one_way_edges());
    }
  }
}

// The nodes that have changed and those round them, in groups by the edges among them. A group is
// open if the search stopped at its rim, and is otherwise a whole island.
//
// An old path that left the patch can still get round inside it if no two open groups were joined
// there before. Then an open group is the island that its rim was on, if that is only one.
class GraphIslands::Patch {
 public:
  explicit Patch(size_t most) : most_(most) {}

  bool full() const { return nodes_.size() > most_; }
  const std::vector<uint32_t>& nodes() const { return nodes_; }
  uint32_t GroupOf(uint32_t index) { return groups_.RootOf(index); }
  bool crossed() const { return crossed_; }  // It has, or had, a one-way edge.

  uint32_t Add(uint32_t node) {
    const auto [entry, is_new] = index_of_.try_emplace(node, nodes_.size());
    if (is_new) nodes_.push_back(node);
    return entry->second;
  }

  // Gives the old island of each open group, or nothing if one has parted or two have joined.
  std::optional<absl::flat_hash_map<uint32_t, uint32_t>> Explore(const GraphIslands& now,
                                                                 const GraphIslands& then) {
    std::vector<Crossing> edges;
    std::vector<Crossing> old_edges;
    const auto changed = static_cast<uint32_t>(nodes_.size());
    for (uint32_t i = 0; i < changed; ++i) Expand(then, i, old_edges);
    const size_t touched = nodes_.size();
    uint32_t rim = 0;
    for (; rim < nodes_.size() && (rim < touched || !full()); ++rim) {
      Expand(now, rim, edges);
      if (rim >= changed) Expand(then, rim, old_edges);
    }
    groups_ = DisjointSets(nodes_.size());
    for (const auto& [one, other] : edges) groups_.Join(one, other);
    DisjointSets ever = groups_;
    for (const auto& [one, other] : old_edges) ever.Join(one, other);

    absl::flat_hash_map<uint32_t, uint32_t> island_of;
    absl::flat_hash_map<uint32_t, uint32_t> open_group_of;
    for (; rim < nodes_.size(); ++rim) {
      const uint32_t group = GroupOf(rim);
      const uint32_t island = then.Of(nodes_[rim]);
      if (island_of.try_emplace(group, island).first->second != island ||
          open_group_of.try_emplace(ever.RootOf(rim), group).first->second != group) {
        return std::nullopt;
      }
    }
    return island_of;
  }

 private:
  void Expand(const GraphIslands& islands, uint32_t index, std::vector<Crossing>& edges) {
    islands.ForEachEdge(nodes_[index], [&](const Tie& tie, bool two_way) {
      if (two_way) edges.emplace_back(index, Add(tie.other));
      crossed_ = crossed_ || !two_way;
    });
  }

  size_t most_;
  std::vector<uint32_t> nodes_;
  absl::flat_hash_map<uint32_t, uint32_t> index_of_;
  DisjointSets groups_{0};
  bool crossed_ = false;
};

GraphIslands::GraphIslands(std::shared_ptr<const GraphWorld> world, const AreaCosts& costs,
                           const GraphIslands* earlier)
    : world_(std::move(world)), costs_(costs) {
  if (earlier == nullptr || !Mend(*earlier)) FindAll();
}

void GraphIslands::FindAll() {
  const uint32_t size = world_->vertices().size();
  DisjointSets sets(size);
  auto whole = std::make_shared<Whole>();
  for (uint32_t node = 0; node < size; ++node) {
    ForEachEdge(node, [&](const Tie& tie, bool two_way) {
      if (two_way) sets.Join(node, tie.other);
      if (!two_way && tie.out) whole->crossings.emplace_back(node, tie.other);
    });
  }
  whole->of_node = std::move(sets).Finish().set_of;
  for (Crossing& crossing : whole->crossings) {
    crossing = {whole->of_node[crossing.first], whole->of_node[crossing.second]};
  }
  std::erase_if(whole->crossings,
                [](Crossing crossing) { return crossing.first == crossing.second; });
  whole_ = std::move(whole);
  relabelled_.clear();
  next_label_ = size;
}

bool GraphIslands::Mend(const GraphIslands& earlier) {
  constexpr uint32_t kLargestPatch = 1024;
  const GraphWorld& old = *earlier.world_;
  if (old.has_one_way_edges() != world_->has_one_way_edges() ||
      earlier.relabelled_.size() > kLargestPatch)
    return false;
  Patch patch(std::min(kLargestPatch, world_->vertices().size() / 4));
  world_->ForEachChange(old, [&](uint32_t node) {
    if (!patch.full()) patch.Add(node);
  });
  if (patch.full()) return false;

  auto island_of = patch.Explore(*this, earlier);
  if (!island_of || patch.crossed()) return false;
  whole_ = earlier.whole_;
  relabelled_ = earlier.relabelled_;
  next_label_ = earlier.next_label_;
  for (uint32_t i = 0; i < patch.nodes().size(); ++i) {
    const auto [island, is_new] = island_of->try_emplace(patch.GroupOf(i), next_label_);
    if (is_new) ++next_label_;
    const uint32_t node = patch.nodes()[i];
    if (node >= whole_->of_node.size() || Of(node) != island->second)
      relabelled_[node] = island->second;
  }
  return true;
}

}  // namespace wend
