#include "routing/numbering.h"

#include <algorithm>
#include <utility>

namespace wend {

Numbering::Numbering(std::vector<NodeId> nodes) : nodes_(std::move(nodes)) {
  nodes_.shrink_to_fit();
  numbers_.reserve(nodes_.size());
  for (uint32_t number = 0; number < size(); ++number) numbers_[nodes_[number]] = number;
}

size_t Numbering::bytes() const {
  return nodes_.size() * sizeof(NodeId) + numbers_.capacity() * (sizeof(*numbers_.begin()) + 1);
}

std::optional<NumberedGraph> NumberedGraph::Build(const Network& network,
                                                  const Numbering& numbering, Budget& budget) {
  NumberedGraph made;
  std::vector<Hop> hops;
  std::vector<Arc> arcs;
  for (uint32_t number = 0; number < numbering.size(); ++number) {
    const NodeId node = numbering.NodeAt(number);
    hops.clear();
    network.Expand(node, nullptr, Direction::kOut, hops);
    arcs.clear();
    for (const Hop& hop : hops) {
      made.is_metric = made.is_metric && LeanBetween(network, node, hop.node) == 0;
      const uint32_t head = numbering.NumberOf(hop.node);
      if (head != number && head != kNoNode) arcs.push_back({head, static_cast<float>(hop.cost)});
    }
    std::ranges::sort(arcs, {}, [](const Arc& arc) { return std::pair(arc.head, arc.cost); });
    arcs.erase(std::ranges::unique(arcs, {}, &Arc::head).begin(), arcs.end());
    made.graph.AddNode(arcs);
    if (!budget.Spend(64 * (hops.size() + 1)) || made.graph.bytes() > budget.bytes())
      return std::nullopt;
  }
  return made;
}

float LeanBetween(const Network& network, NodeId node, NodeId neighbour) {
  return IsPort(node) ? 0 : network.space().Lean(node, network.PointOf(neighbour));
}

}  // namespace wend
