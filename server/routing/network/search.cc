#include "routing/network/search.h"

#include <algorithm>

namespace wend {

Pool<Search>::Loan Search::Borrow() {
  static auto& pool = *new Pool<Search>;
  return pool.Borrow([] { return std::make_unique<Search>(); });
}

void Search::Begin(const Network& network, std::span<const Spot> origins, Direction direction,
                   Guide guide) {
  constexpr size_t kUsualVisits = 1 << 10;
  constexpr size_t kMostVisitsKept = 1 << 19;
  if (visits_.capacity() > kMostVisitsKept) *this = Search();
  network_ = &network;
  direction_ = direction;
  visit_of_.clear();
  visit_of_.reserve(kUsualVisits);
  visits_.clear();
  frontier_.Clear(kUsualVisits);
  expansions_ = 0;
  for (uint32_t origin = 0; origin < origins.size(); ++origin) {
    hops_.clear();
    network.Attach(origins[origin], direction, hops_);
    for (const Hop& hop : hops_) Relax(hop, 0, kNoNode, origin, guide);
  }
}

bool Search::Meet(std::span<const Spot> ends, Guide guide, Job& job, Route& route,
                  uint64_t most_expansions) {
  constexpr uint64_t kBetweenPauses = 32;
  best_cost_ = route.cost;
  best_visit_ = kNoNode;
  for (uint32_t end = 0; end < ends.size(); ++end) {
    hops_.clear();
    network_->Attach(ends[end], direction_ == Direction::kOut ? Direction::kIn : Direction::kOut,
                     hops_);
    for (const Hop& hop : hops_) {
      const uint32_t visit = VisitOf(hop.node);
      if (hop.cost >= visits_[visit].to_end) continue;
      visits_[visit].to_end = hop.cost;
      visits_[visit].end = end;
      near_ends_.push_back(visit);
      Offer(visit);
    }
  }
  bool finished = false;
  while (expansions_ < most_expansions && (expansions_ % kBetweenPauses != 0 || job.Continue())) {
    const uint32_t visit = frontier_.Take(best_cost_);
    finished = visit == kNoNode;
    if (finished) break;
    Expand(visit, guide);
  }
  if (finished && best_visit_ != kNoNode) Retrace(route);
  for (const uint32_t visit : near_ends_) visits_[visit].to_end = kInfinity;
  near_ends_.clear();
  return finished;
}

uint32_t Search::VisitOf(NodeId node) {
  const auto [found, is_new] = visit_of_.try_emplace(node, visits_.size());
  if (is_new) {
    visits_.push_back({node});
    if (visits_.size() > frontier_.capacity()) frontier_.Grow(2 * visits_.size());
  }
  return found->second;
}

void Search::Relax(const Hop& hop, double cost_before, uint32_t parent, uint32_t origin,
                   Guide guide) {
  const uint32_t number = VisitOf(hop.node);
  if (!frontier_.Improves(number, cost_before + hop.cost)) return;
  Visit& visit = visits_[number];
  if (visit.estimate < 0) visit.estimate = guide(hop.node);
  visit.origin = origin;
  frontier_.Reach(number, cost_before + hop.cost, parent, visit.estimate);
  Offer(number);
}

void Search::Expand(uint32_t visit, Guide guide) {
  ++expansions_;
  const uint32_t parent = frontier_.ParentOf(visit);
  const std::span<const Hop> hops =
      memo_.Expand(*network_, visits_[visit].node,
                   parent != kNoNode ? &visits_[parent].node : nullptr, direction_);
  const double cost = frontier_.CostOf(visit);
  for (const Hop& hop : hops) Relax(hop, cost, visit, visits_[visit].origin, guide);
}

void Search::Offer(uint32_t visit) {
  const double cost = frontier_.CostOf(visit) + visits_[visit].to_end;
  if (cost >= best_cost_) return;
  best_cost_ = cost;
  best_visit_ = visit;
}

void Search::Retrace(Route& route) const {
  route.cost = best_cost_;
  route.nodes.clear();
  uint32_t origin = 0;
  for (uint32_t visit = best_visit_; visit != kNoNode; visit = frontier_.ParentOf(visit)) {
    route.nodes.push_back(visits_[visit].node);
    origin = visits_[visit].origin;
  }
  route.goal = direction_ == Direction::kOut ? visits_[best_visit_].end : origin;
  if (direction_ == Direction::kOut) std::ranges::reverse(route.nodes);
}

}  // namespace wend
