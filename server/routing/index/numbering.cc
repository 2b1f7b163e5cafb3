#include "routing/index/numbering.h"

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

std::optional<NumberedGraph> NumberedGraph::Build(const Network& network, Budget& budget) {
  constexpr size_t kLeastNodeBytes = 128;  // In an index of any kind.
  std::vector<NodeId> nodes = network.Nodes();
  if (nodes.size() * kLeastNodeBytes > budget.bytes()) return std::nullopt;
  NumberedGraph made = {Numbering(std::move(nodes))};
  std::vector<Hop> hops;
  std::vector<Arc> arcs;
  for (uint32_t number = 0; number < made.numbering.size(); ++number) {
    const NodeId node = made.numbering.NodeAt(number);
    hops.clear();
    network.Expand(node, nullptr, Direction::kOut, hops);
    arcs.clear();
    for (const Hop& hop : hops) {
      const uint32_t head = made.numbering.NumberOf(hop.node);
      if (head != number && head != kNoNode) arcs.push_back({head, static_cast<float>(hop.cost)});
    }
    std::ranges::sort(arcs, {}, [](const Arc& arc) { return std::pair(arc.head, arc.cost); });
    const auto same_head = [](const Arc& one, const Arc& other) { return one.head == other.head; };
    arcs.erase(std::ranges::unique(arcs, same_head).begin(), arcs.end());
    made.graph.AddNode(arcs);
    for (const Arc& arc : arcs) {
      const NodeId head = made.numbering.NodeAt(arc.head);
      const bool by_port = IsPort(node) || IsPort(head);
      made.bearings.push_back(by_port ? kAnyBearing
                                      : network.space().BearingOf(node, network.PointOf(head)));
      made.has_free_hops = made.has_free_hops || (!by_port && arc.cost == 0);
    }
    if (!budget.Spend(64 * (hops.size() + 1)) || made.bytes() > budget.bytes()) return std::nullopt;
  }
  if (std::ranges::count(made.bearings, kAnyBearing) == std::ssize(made.bearings)) {
    made.bearings.clear();
  }
  made.bearings.shrink_to_fit();
  return made;
}

bool NumberedGraph::SameAs(const NumberedGraph& other) const {
  if (numbering != other.numbering || bearings != other.bearings) return false;
  const auto same = [](Arc one, Arc two) { return one.head == two.head && one.cost == two.cost; };
  for (uint32_t node = 0; node < numbering.size(); ++node) {
    if (!std::ranges::equal(graph.ArcsOf(node), other.graph.ArcsOf(node), same)) return false;
  }
  return true;
}

void NumberedGraph::ListArcs(uint32_t number, Bearings wanted, std::vector<Arc>& arcs) const {
  const std::span<const Arc> all = graph.ArcsOf(number);
  const size_t first = arcs.size();
  arcs.append_range(all);
  if (bearings.empty()) return;
  const Bearing* bearing = bearings.data() + graph.FirstArcOf(number);
  Arc* next = arcs.data() + first;
  for (const Arc& arc : all) {
    *next = arc;
    next += static_cast<int>(Has(wanted, *bearing++));
  }
  arcs.resize(next - arcs.data());
}

}  // namespace wend
