#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "routing/network/network.h"
#include "search/budget.h"
#include "search/graph.h"

namespace wend {

// A network's nodes, numbered from 0 as the search library wants them.
class Numbering {
 public:
  explicit Numbering(std::vector<NodeId> nodes);

  friend bool operator==(const Numbering& one, const Numbering& other) {
    return one.nodes_ == other.nodes_;
  }

  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  size_t bytes() const;
  NodeId NodeAt(uint32_t number) const { return nodes_[number]; }

  // kNoNode for a node that the network lacks.
  uint32_t NumberOf(NodeId node) const {
    const auto found = numbers_.find(node);
    return found == numbers_.end() ? kNoNode : found->second;
  }

 private:
  std::vector<NodeId> nodes_;
  absl::flat_hash_map<NodeId, uint32_t> numbers_;
};

// All the hops of a network, between numbered nodes.
struct NumberedGraph {
  Numbering numbering;
  Graph graph;
  // Of each arc at its tail, in the graph's order. Empty if none says anything.
  std::vector<Bearing> bearings;
  bool has_free_hops = false;  // Between nodes that are not ports.

  bool SameAs(const NumberedGraph& other) const;

  // Empty if it outgrows `budget`.
  static std::optional<NumberedGraph> Build(const Network& network, Budget& budget);

  size_t bytes() const { return numbering.bytes() + graph.bytes() + bearings.size(); }

  // Appends the arcs that leave a node in any of the `wanted` ways.
  void ListArcs(uint32_t number, Bearings wanted, std::vector<Arc>& arcs) const;
};

}  // namespace wend
