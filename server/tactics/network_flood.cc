#include "tactics/network_flood.h"

#include <algorithm>
#include <memory>

namespace wend {
namespace {

Pool<SearchTree<>>::Loan BorrowTree() {
  static auto& pool = *new Pool<SearchTree<>>;
  return pool.Borrow([] { return std::make_unique<SearchTree<>>(); });
}

}  // namespace

NetworkFlood::NetworkFlood(const Network& network, std::span<const Spot> origins,
                           Direction direction, const FloodLimit& limit, Job& job)
    : network_(network),
      origins_(origins.begin(), origins.end()),
      direction_(direction),
      limit_(limit),
      on_graph_(network.world().kind() == WorldKind::kGraph),
      job_(job),
      tree_(BorrowTree()) {
  tree_->Clear();
  if (const auto* space = dynamic_cast<const mesh::SightSpace*>(&network.space()))
    map_.emplace(*space, limit.budget);
  for (uint32_t origin = 0; origin < origins.size(); ++origin) {
    landings_.Include(origins[origin].point);
    Attach(origins[origin], {.origin = origin});
    Relax({.origin = origin});
  }
  constexpr uint32_t kBetweenTurns = 64;
  for (uint32_t visit = 0, taken = 1; (visit = tree_->Take()) != kNoNode; ++taken) {
    if (taken % kBetweenTurns == 0 && !job.Continue()) return;
    const Arrival arrival = tree_->From(visit);
    const NodeId node = tree_->NodeOf(visit);
    if (limit.budget_to_focus < kInfinity &&
        arrival.cost + network.space().Estimate(network.PointOf(node), limit.focus) >
            limit.budget_to_focus) {
      continue;
    }
    if (IsPort(node)) landings_.Include(network.PointOf(node));
    Expand(arrival);
    Relax(arrival);
  }
  for (uint32_t visit = 0; visit < tree_->size() && on_graph_; ++visit) {
    if (!IsPort(tree_->NodeOf(visit))) highest_ = std::max(highest_, tree_->CostOf(visit));
  }
}

void NetworkFlood::Attach(const Spot& spot, const Arrival& arrival) {
  hops_.clear();
  if (!map_) return network_.Attach(spot, direction_, hops_);
  sources_.push_back(arrival);
  network_.AttachPorts(spot, map_->Attach(spot, arrival.cost, hops_), direction_, hops_);
}

void NetworkFlood::Expand(const Arrival& arrival) {
  const NodeId node = tree_->NodeOf(arrival.visit);
  hops_.clear();
  if (!map_) return network_.Expand(node, nullptr, direction_, hops_);
  if (IsPort(node)) {
    const Port& port = *network_.ports().Find(node);
    Attach(port.spot, arrival);
    if (port.Leads(direction_)) hops_.push_back({port.twin(), port.cost});
    return;
  }
  const uint32_t parent = tree_->ParentOf(arrival.visit);
  const Point came_from =
      parent == kNoNode ? origins_[arrival.origin].point : network_.PointOf(tree_->NodeOf(parent));
  sources_.push_back(arrival);
  const Box bounds = map_->Expand(node, &came_from, arrival.cost, hops_);
  const std::optional<Spot> spot = network_.ports().empty() ? std::nullopt : network_.SpotOf(node);
  if (spot) network_.AttachPorts(*spot, bounds, direction_, hops_);
}

void NetworkFlood::Relax(const Arrival& from) {
  for (const Hop& hop : hops_) {
    if (from.cost + hop.cost <= limit_.budget) tree_->Relax(from, hop, [](uint32_t) { return 0; });
  }
}

NetworkFlood::Arrival NetworkFlood::ArrivalAt(const Spot& spot) const {
  constexpr Arrival kUnreached = {kInfinity};
  if (map_) {
    const auto [cost, source] = map_->At(spot);
    if (cost == kInfinity || cost > limit_.budget) return kUnreached;
    return {cost, sources_[source].visit, sources_[source].origin};
  }
  const bool out = direction_ == Direction::kOut;
  Arrival best = kUnreached;
  hops_.clear();
  network_.Attach(spot, out ? Direction::kIn : Direction::kOut, hops_);
  for (const Hop& hop : hops_) {
    const uint32_t visit = tree_->Find(hop.node);
    if (visit == kNoNode || tree_->CostOf(visit) + hop.cost >= best.cost) continue;
    best = tree_->From(visit);
    best.cost += hop.cost;
  }
  // On a graph every origin is a node.
  const Space& space = network_.space();
  for (uint32_t i = 0; i < origins_.size() && !on_graph_; ++i) {
    if (space.Estimate(origins_[i].point, spot.point) > std::min(best.cost, limit_.budget))
      continue;
    const double cost = out ? space.HopCost(origins_[i], spot) : space.HopCost(spot, origins_[i]);
    if (cost <= best.cost) best = {cost, kNoNode, i};
  }
  return best.cost <= limit_.budget ? best : kUnreached;
}

void NetworkFlood::ForEachReached(double least,
                                  absl::FunctionRef<void(const ReachedSpot&)> visit) const {
  if (on_graph_) {
    for (uint32_t i = 0; i < tree_->size(); ++i) {
      const NodeId node = tree_->NodeOf(i);
      if (!IsPort(node) && tree_->CostOf(i) >= least)
        visit({*network_.SpotOf(node), tree_->CostOf(i)});
    }
    return;
  }
  ForEachPiece(limit_.budget, [&](const Zone& /*piece*/, const Spot& middle) {
    const double cost = CostAt(middle);
    if (cost >= least && cost < kInfinity) visit({middle, cost});
  });
}

void NetworkFlood::ForEachPiece(double budget,
                                absl::FunctionRef<void(const Zone&, const Spot&)> visit) const {
  const Space& space = network_.space();
  const Box whole = network_.world().bounds();
  const double reach =
      std::min(budget / space.LeastCostOf(1), Distance(whole.min, whole.max)) + space.tolerance();
  std::vector<Zone> pieces;
  space.Pieces(landings_.Grown(reach), pieces);
  for (const Zone& piece : pieces) {
    if (!job_.Continue()) return;
    const Point near = piece.Bounds().Nearest(landings_.min);
    if (Distance(near, landings_.Nearest(near)) > reach) continue;
    if (const std::optional<Spot> middle = space.Stand(Centroid(piece.core))) visit(piece, *middle);
  }
}

std::vector<NodeId> NetworkFlood::NodesBack(const Spot& spot) const {
  std::vector<NodeId> nodes;
  tree_->Retrace(ArrivalAt(spot).visit, nodes);
  return nodes;
}

Point NetworkFlood::StepBack(const Spot& spot) const {
  const Arrival arrival = ArrivalAt(spot);
  for (uint32_t visit = arrival.visit; visit != kNoNode; visit = tree_->ParentOf(visit)) {
    const Point point = network_.PointOf(tree_->NodeOf(visit));
    if (point != spot.point) return point;
  }
  return origins_[arrival.origin].point;
}

}  // namespace wend
