#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/budget.h"
#include "search/frontier.h"
#include "search/graph.h"

namespace wend {

// A contraction hierarchy (Geisberger et al., 2008). Nodes are taken out one at a time, and
// shortcuts keep the distances between the rest. A shortest path then climbs from each end to its
// highest node, so two small searches find it. It is far smaller than hub labels, and far slower to
// ask.
class Hierarchy {
 public:
  // Empty if `budget` runs out. Unless `directed`, every arc must have a reverse that costs the
  // same.
  static std::optional<Hierarchy> Build(const Graph& graph, bool directed, Budget& budget);

  size_t bytes() const;

  // One thread's means of asking. The hierarchy must outlive it.
  class Query {
   public:
    explicit Query(const Hierarchy& hierarchy) : hierarchy_(hierarchy) {}

    // Each arc names a node, and the cost between it and its end. Returns the cost of the shortest
    // path if that is under `limit`, and then `nodes` are its nodes. Otherwise returns `limit`.
    double Find(std::span<const Arc> first_hops, std::span<const Arc> last_hops, double limit,
                std::vector<uint32_t>& nodes);

   private:
    void Climb(size_t side, uint32_t node);
    void Unpack(uint32_t from, uint32_t to, std::vector<uint32_t>& nodes) const;

    const Hierarchy& hierarchy_;
    std::array<Frontier, 2> frontiers_;
  };

 private:
  class Builder;

  // Arcs to higher nodes: those that leave each node, or those that enter it.
  struct Side {
    Graph graph;
    std::vector<uint32_t> middles;  // By arc: the node that a shortcut passes, or kNoNode.
  };

  const Side& SideAt(size_t side) const { return side == 0 ? sides_.front() : sides_.back(); }

  std::vector<Side> sides_;  // One if the graph is not directed.
};

}  // namespace wend
