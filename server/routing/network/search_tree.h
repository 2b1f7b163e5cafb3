#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "search/frontier.h"
#include "worlds/space.h"

namespace wend {

// The state of a best-first search from some origins, over nodes that are found as it goes. Each
// node that it meets becomes a numbered visit, with a `Note` for the caller's own use. Reuse one to
// keep its memory.
template <typename Note = std::monostate>
class SearchTree {
 public:
  // Where hops leave from: a visit, or else the origin itself.
  struct Departure {
    double cost = 0;
    uint32_t visit = kNoNode;
    uint32_t origin = 0;
  };

  void Clear() {
    constexpr size_t kUsualVisits = 1 << 10;
    constexpr size_t kMostVisitsKept = 1 << 19;
    if (visits_.capacity() > kMostVisitsKept) *this = SearchTree();
    visit_of_.clear();
    visit_of_.reserve(kUsualVisits);
    visits_.clear();
    frontier_.Clear(kUsualVisits);
  }

  uint32_t size() const { return static_cast<uint32_t>(visits_.size()); }

  // kNoNode if the node has not been met.
  uint32_t Find(NodeId node) const {
    const auto found = visit_of_.find(node);
    return found != visit_of_.end() ? found->second : kNoNode;
  }

  // Meets the node, if that is new.
  uint32_t VisitOf(NodeId node) {
    const auto [found, is_new] = visit_of_.try_emplace(node, size());
    if (is_new) {
      visits_.push_back({node});
      if (visits_.size() > frontier_.capacity()) frontier_.Grow(2 * visits_.size());
    }
    return found->second;
  }

  // Takes the hop if that is the cheapest way yet to its node, and returns the visit, or else
  // kNoNode. estimate(visit) is as for Frontier::Reach.
  template <typename Estimate>
  uint32_t Relax(const Departure& from, const Hop& hop, const Estimate& estimate) {
    const uint32_t visit = VisitOf(hop.node);
    if (!frontier_.Improves(visit, from.cost + hop.cost)) return kNoNode;
    visits_[visit].origin = from.origin;
    frontier_.Reach(visit, from.cost + hop.cost, from.visit, estimate(visit));
    return visit;
  }

  uint32_t Take(double limit = kInfinity) { return frontier_.Take(limit); }

  NodeId NodeOf(uint32_t visit) const { return visits_[visit].node; }
  Note& NoteOf(uint32_t visit) { return visits_[visit].note; }
  // Infinite for a visit that no hop has reached.
  double CostOf(uint32_t visit) const { return frontier_.CostOf(visit); }
  uint32_t ParentOf(uint32_t visit) const { return frontier_.ParentOf(visit); }
  Departure From(uint32_t visit) const { return {CostOf(visit), visit, visits_[visit].origin}; }

  // Appends the nodes from `visit` back to an origin, and returns that origin.
  uint32_t Retrace(uint32_t visit, std::vector<NodeId>& nodes) const {
    uint32_t origin = 0;
    for (; visit != kNoNode; visit = ParentOf(visit)) {
      nodes.push_back(visits_[visit].node);
      origin = visits_[visit].origin;
    }
    return origin;
  }

 private:
  struct Visit {
    NodeId node;
    uint32_t origin = 0;
    Note note = {};
  };

  absl::flat_hash_map<NodeId, uint32_t> visit_of_;
  std::vector<Visit> visits_;
  Frontier frontier_;
};

}  // namespace wend
