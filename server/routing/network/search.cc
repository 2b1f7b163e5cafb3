#include "routing/network/search.h"

#include <algorithm>

namespace wend {

Pool<Search>::Loan Search::Borrow() {
  static auto& pool = *new Pool<Search>;
  return pool.Borrow([] { return std::make_unique<Search>(); });
}

void Search::Begin(const Network& network, std::span<const Spot> origins, Direction direction,
                   Guide guide) {
  network_ = &network;
  direction_ = direction;
  tree_.Clear();
  expansions_ = 0;
  for (uint32_t origin = 0; origin < origins.size(); ++origin) {
    hops_.clear();
    network.Attach(origins[origin], direction, hops_);
    Relax({.origin = origin}, hops_, guide);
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
      const uint32_t visit = tree_.VisitOf(hop.node);
      Note& note = tree_.NoteOf(visit);
      if (hop.cost >= note.to_end) continue;
      note.to_end = hop.cost;
      note.end = end;
      near_ends_.push_back(visit);
      Offer(visit);
    }
  }
  bool finished = false;
  while (expansions_ < most_expansions && (expansions_ % kBetweenPauses != 0 || job.Continue())) {
    const uint32_t visit = tree_.Take(best_cost_);
    finished = visit == kNoNode;
    if (finished) break;
    Expand(visit, guide);
  }
  if (finished && best_visit_ != kNoNode) Retrace(route);
  for (const uint32_t visit : near_ends_) tree_.NoteOf(visit).to_end = kInfinity;
  near_ends_.clear();
  return finished;
}

void Search::Relax(const Tree::Departure& from, std::span<const Hop> hops, Guide guide) {
  const auto estimate = [&](uint32_t visit) {
    double& known = tree_.NoteOf(visit).estimate;
    if (known < 0) known = guide(tree_.NodeOf(visit));
    return known;
  };
  for (const Hop& hop : hops) {
    if (const uint32_t visit = tree_.Relax(from, hop, estimate); visit != kNoNode) Offer(visit);
  }
}

void Search::Expand(uint32_t visit, Guide guide) {
  ++expansions_;
  const uint32_t parent = tree_.ParentOf(visit);
  const NodeId previous = parent != kNoNode ? tree_.NodeOf(parent) : 0;
  Relax(tree_.From(visit),
        memo_.Expand(*network_, tree_.NodeOf(visit), parent != kNoNode ? &previous : nullptr,
                     direction_),
        guide);
}

void Search::Offer(uint32_t visit) {
  const double cost = tree_.CostOf(visit) + tree_.NoteOf(visit).to_end;
  if (cost >= best_cost_) return;
  best_cost_ = cost;
  best_visit_ = visit;
}

void Search::Retrace(Route& route) {
  route.cost = best_cost_;
  route.nodes.clear();
  const uint32_t origin = tree_.Retrace(best_visit_, route.nodes);
  route.goal = direction_ == Direction::kOut ? tree_.NoteOf(best_visit_).end : origin;
  if (direction_ == Direction::kOut) std::ranges::reverse(route.nodes);
}

}  // namespace wend
