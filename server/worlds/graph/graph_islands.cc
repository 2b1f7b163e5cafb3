#include "worlds/graph/graph_islands.h"

#include <algorithm>
#include <numeric>

#include "search/disjoint_sets.h"

namespace wend {

template <typename Visit>
void GraphIslands::ForEachEdge(uint32_t node, const Visit& visit) const {
  const Vertex* vertex = world_->vertices().Present(node);
  if (vertex == nullptr) return;
  for (const EdgeEnd& end : vertex->edges) {
    if (world_->CostOf(*vertex, end, end.out ? Direction::kOut : Direction::kIn, costs_) <
        kInfinity) {
      visit(end, (end.in && end.out) || !world_->has_one_way_edges());
    }
  }
}

// The nodes that have changed and those round them, in groups by the edges among them. Its rim is
// the nodes whose edges it has not followed. A group is open if it has some of the rim, and is
// otherwise a whole island.
//
// An old path through here can still get round if no two open groups were joined here before. Then
// an open group is the island that its rim was on, if that is only one. The search goes on only
// from the places where that is not yet so.
class GraphIslands::Neighbourhood {
 public:
  Neighbourhood(const GraphIslands& now, const GraphIslands& then, size_t most)
      : now_(now), then_(then), most_(most) {}

  // Returns false if that takes more than `most` nodes, or it meets a one-way edge.
  bool Explore() {
    now_.world_->ForEachChange(*then_.world_, [this](uint32_t node) {
      if (nodes_.size() <= most_) Add(node);
    });
    std::vector<uint32_t> layer(nodes_.size());
    std::ranges::iota(layer, 0);
    for (int depth = 1; !layer.empty(); depth += (depth + 1) / 2) {
      for (int i = 0; i < depth; ++i) {
        if (!ExpandLayer(layer)) return false;
      }
      layer = RimInDoubt();
    }
    return true;
  }

  // Calls visit(node, its island) for each. Whole islands are numbered from `next_label`.
  template <typename Visit>
  void Label(uint32_t& next_label, const Visit& visit) {
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      uint32_t& island = island_of_[groups_.RootOf(i)];
      if (island == kUnset) island = next_label++;
      visit(nodes_[i], island);
    }
  }

 private:
  static constexpr uint32_t kUnset = ~uint32_t{0};
  using Edges = std::vector<std::pair<uint32_t, uint32_t>>;  // By places in `nodes_`.

  uint32_t Add(uint32_t node) {
    const auto [entry, is_new] = place_of_.try_emplace(node, nodes_.size());
    if (is_new) {
      nodes_.push_back(node);
      on_rim_.push_back(true);
    }
    return entry->second;
  }

  // Follows the edges of `layer`, in both versions, and replaces it with the nodes that they add.
  bool ExpandLayer(std::vector<uint32_t>& layer) {
    const size_t first_new = nodes_.size();
    bool two_ways = true;
    for (const uint32_t place : layer) {
      if (nodes_.size() > most_) return false;
      const auto follow = [&](const GraphIslands& version, Edges& edges) {
        version.ForEachEdge(nodes_[place], [&](const EdgeEnd& end, bool two_way) {
          edges.emplace_back(place, Add(end.other));
          two_ways = two_ways && two_way;
        });
      };
      follow(now_, edges_);
      follow(then_, old_edges_);
      on_rim_[place] = false;
    }
    layer.resize(nodes_.size() - first_new);
    std::ranges::iota(layer, first_new);
    return two_ways;
  }

  // Finds the groups and their islands. Returns the rim where one may have parted, or two joined.
  std::vector<uint32_t> RimInDoubt() {
    groups_ = DisjointSets(nodes_.size());
    for (const auto& [one, other] : edges_) groups_.Join(one, other);
    DisjointSets ever = groups_;
    for (const auto& [one, other] : old_edges_) ever.Join(one, other);

    const auto agrees = [](uint32_t& known, uint32_t value) {
      if (known == kUnset) known = value;
      return known == value;
    };
    island_of_.assign(nodes_.size(), kUnset);
    std::vector<uint32_t> open_group_of(nodes_.size(), kUnset);
    std::vector<bool> in_doubt(nodes_.size());
    std::vector<uint32_t> rim;
    for (uint32_t place = 0; place < nodes_.size(); ++place) {
      if (!on_rim_[place]) continue;
      rim.push_back(place);
      const uint32_t group = groups_.RootOf(place);
      if (!agrees(island_of_[group], then_.Of(nodes_[place])) ||
          !agrees(open_group_of[ever.RootOf(place)], group)) {
        in_doubt[ever.RootOf(place)] = true;
      }
    }
    std::erase_if(rim, [&](uint32_t place) { return !in_doubt[ever.RootOf(place)]; });
    return rim;
  }

  const GraphIslands& now_;
  const GraphIslands& then_;
  size_t most_;
  std::vector<uint32_t> nodes_;
  std::vector<bool> on_rim_;
  absl::flat_hash_map<uint32_t, uint32_t> place_of_;
  Edges edges_;
  Edges old_edges_;
  DisjointSets groups_{0};
  std::vector<uint32_t> island_of_;  // By group.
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
    ForEachEdge(node, [&](const EdgeEnd& end, bool two_way) {
      if (two_way) sets.Join(node, end.other);
      if (!two_way && end.out) whole->crossings.emplace_back(node, end.other);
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
  // A node of a neighbourhood costs several times what one of FindAll does.
  const uint32_t size = world_->vertices().size();
  const uint32_t most = std::max(std::min(size / 4, 1024U), size / 32);
  if (earlier.world_->has_one_way_edges() != world_->has_one_way_edges() ||
      earlier.relabelled_.size() > std::max(most / 4, 1024U)) {
    return false;
  }
  Neighbourhood changed(*this, earlier, most);
  if (!changed.Explore()) return false;
  whole_ = earlier.whole_;
  relabelled_ = earlier.relabelled_;
  next_label_ = earlier.next_label_;
  changed.Label(next_label_, [&](uint32_t node, uint32_t island) {
    if (world_->vertices().Present(node) == nullptr) return;
    if (node >= whole_->of_node.size() || Of(node) != island) relabelled_[node] = island;
  });
  return true;
}

}  // namespace wend
