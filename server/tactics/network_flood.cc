#include "tactics/network_flood.h"

#include <algorithm>

#include "tactics/assignment.h"

namespace wend {

NetworkFlood::NetworkFlood(const Network& network, std::span<const Spot> origins,
                           Direction direction, double budget, Job& job)
    : network_(network),
      origins_(origins.begin(), origins.end()),
      direction_(direction),
      budget_(budget),
      job_(job) {
  if (const auto* space = dynamic_cast<const mesh::SightSpace*>(&network.space()))
    map_.emplace(*space, budget);
  for (uint32_t origin = 0; origin < origins.size(); ++origin) {
    Attach(origins[origin], {0, kNoNode, origin});
    for (const Hop& hop : hops_) Relax(hop, 0, kNoNode, origin);
  }
  constexpr uint32_t kBetweenTurns = 64;
  for (uint32_t visit = 0, taken = 1; (visit = frontier_.Take()) != kNoNode; ++taken) {
    if (taken % kBetweenTurns == 0 && !job.Continue()) return;
    const Arrival arrival = {frontier_.CostOf(visit), visit, visits_[visit].second};
    Expand(arrival);
    for (const Hop& hop : hops_) Relax(hop, arrival.cost, visit, arrival.origin);
  }
}

void NetworkFlood::Attach(const Spot& spot, const Arrival& arrival) {
  hops_.clear();
  if (!map_) return network_.Attach(spot, direction_, hops_);
  sources_.push_back(arrival);
  network_.AttachPorts(spot, map_->Attach(spot, arrival.cost, hops_), direction_, hops_);
}

void NetworkFlood::Expand(const Arrival& arrival) {
  const NodeId node = visits_[arrival.last].first;
  hops_.clear();
  if (!map_) return network_.Expand(node, nullptr, direction_, hops_);
  if (IsPort(node)) {
    const Port& port = *network_.ports().Find(node);
    Attach(port.spot, arrival);
    if (port.Leads(direction_)) hops_.push_back({port.twin(), port.cost});
    return;
  }
  const uint32_t parent = frontier_.ParentOf(arrival.last);
  const Point came_from =
      parent == kNoNode ? origins_[arrival.origin].point : network_.PointOf(visits_[parent].first);
  sources_.push_back(arrival);
  const Box bounds = map_->Expand(node, &came_from, arrival.cost, hops_);
  const std::optional<Spot> spot = network_.ports().empty() ? std::nullopt : network_.SpotOf(node);
  if (spot) network_.AttachPorts(*spot, bounds, direction_, hops_);
}

void NetworkFlood::Relax(const Hop& hop, double cost_before, uint32_t parent, uint32_t origin) {
  const double cost = cost_before + hop.cost;
  if (cost > budget_) return;
  const auto [entry, is_new] = visit_of_.try_emplace(hop.node, visits_.size());
  if (is_new) {
    visits_.emplace_back(hop.node, origin);
    frontier_.Grow(visits_.size());
  }
  if (!frontier_.Improves(entry->second, cost)) return;
  frontier_.Reach(entry->second, cost, parent);
  visits_[entry->second].second = origin;
}

NetworkFlood::Arrival NetworkFlood::ArrivalAt(const Spot& spot) const {
  if (map_) {
    const auto [cost, source] = map_->At(spot);
    if (cost == kInfinity || cost > budget_) return {};
    return {cost, sources_[source].last, sources_[source].origin};
  }
  const bool out = direction_ == Direction::kOut;
  Arrival best;
  hops_.clear();
  network_.Attach(spot, out ? Direction::kIn : Direction::kOut, hops_);
  for (const Hop& hop : hops_) {
    const auto visit = visit_of_.find(hop.node);
    if (visit == visit_of_.end()) continue;
    const double cost = frontier_.CostOf(visit->second) + hop.cost;
    if (cost < best.cost) best = {cost, visit->second, visits_[visit->second].second};
  }
  // On a graph every origin is a node.
  const Space& space = network_.space();
  for (uint32_t i = 0; i < origins_.size() && network_.world().kind() != WorldKind::kGraph; ++i) {
    if (space.Estimate(origins_[i].point, spot.point) > std::min(best.cost, budget_)) continue;
    const double cost = out ? space.HopCost(origins_[i], spot) : space.HopCost(spot, origins_[i]);
    if (cost <= best.cost) best = {cost, kNoNode, i};
  }
  return best.cost <= budget_ ? best : Arrival();
}

Box NetworkFlood::Reach() const {
  Box reach;
  for (const Spot& origin : origins_) reach.Include(origin.point);
  for (const auto& [node, origin] : visits_) {
    if (IsPort(node)) reach.Include(network_.PointOf(node));
  }
  const Box whole = network_.world().bounds();
  const double across = Distance(whole.min, whole.max);
  return reach.Grown(std::min(budget_ / network_.space().LeastCostOf(1), across));
}

void NetworkFlood::ForEachStation(double least,
                                  absl::FunctionRef<void(const Station&)> visit) const {
  if (network_.world().kind() == WorldKind::kGraph) {
    for (uint32_t i = 0; i < visits_.size(); ++i) {
      const NodeId node = visits_[i].first;
      if (!IsPort(node) && frontier_.CostOf(i) >= least)
        visit({*network_.SpotOf(node), frontier_.CostOf(i)});
    }
    return;
  }
  ForEachPiece([&](const Zone& /*piece*/, const Spot& middle) {
    const double cost = CostAt(middle);
    if (cost >= least && cost < kInfinity) visit({middle, cost});
  });
}

void NetworkFlood::ForEachPiece(absl::FunctionRef<void(const Zone&, const Spot&)> visit) const {
  std::vector<Zone> pieces;
  network_.space().Pieces(Reach(), pieces);
  for (const Zone& piece : pieces) {
    if (!job_.Continue()) return;
    if (const std::optional<Spot> middle = network_.space().Stand(Centroid(piece.core)))
      visit(piece, *middle);
  }
}

std::vector<NodeId> NetworkFlood::NodesBack(const Spot& spot) const {
  std::vector<NodeId> nodes;
  for (uint32_t visit = ArrivalAt(spot).last; visit != kNoNode; visit = frontier_.ParentOf(visit)) {
    nodes.push_back(visits_[visit].first);
  }
  return nodes;
}

Point NetworkFlood::StepBack(const Spot& spot) const {
  const Arrival arrival = ArrivalAt(spot);
  for (uint32_t visit = arrival.last; visit != kNoNode; visit = frontier_.ParentOf(visit)) {
    const Point point = network_.PointOf(visits_[visit].first);
    if (point != spot.point) return point;
  }
  return origins_[arrival.origin].point;
}

}  // namespace wend
