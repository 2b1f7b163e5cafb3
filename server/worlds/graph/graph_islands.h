#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "worlds/graph/graph_world.h"

namespace wend {

// Which nodes one body's two-way edges join, and the one-way edges that cross between those
// islands. Immutable.
class GraphIslands {
 public:
  using Crossing = std::pair<uint32_t, uint32_t>;

  // `earlier`, if not null, is the same body's in another version. If a search round what has
  // changed since shows that no large island has parted or joined, and meets no one-way edge, only
  // that much is done.
  GraphIslands(std::shared_ptr<const GraphWorld> world, const AreaCosts& costs,
               const GraphIslands* earlier);

  uint32_t Of(uint32_t node) const {
    const auto found = relabelled_.find(node);
    return found != relabelled_.end() ? found->second : whole_->of_node[node];
  }
  const std::vector<Crossing>& crossings() const { return whole_->crossings; }

 private:
  struct Whole {
    std::vector<uint32_t> of_node;
    std::vector<Crossing> crossings;
  };
  class Neighbourhood;

  // Calls visit(end, whether it is two-way) for each edge at `node` that the body can use.
  template <typename Visit>
  void ForEachEdge(uint32_t node, const Visit& visit) const;
  void FindAll();
  bool Mend(const GraphIslands& earlier);

  std::shared_ptr<const GraphWorld> world_;
  AreaCosts costs_;
  std::shared_ptr<const Whole> whole_;
  absl::flat_hash_map<uint32_t, uint32_t> relabelled_;  // Since `whole_` was found.
  uint32_t next_label_ = 0;
};

}  // namespace wend
