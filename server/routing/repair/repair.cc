#include "routing/repair/repair.h"

#include <algorithm>

namespace wend {
namespace {

// Weighting the estimate by a hair breaks ties towards the goal.
float KeyOf(double cost, double estimate) {
  return static_cast<float>(cost + estimate * (1 + 2 * kCostRounding));
}

}  // namespace

Pool<Repair>::Loan Repair::Borrow() {
  static auto& pool = *new Pool<Repair>;
  return pool.Borrow([] { return std::make_unique<Repair>(); });
}

std::optional<uint64_t> Repair::Run(const Problem& problem, Job& job, Route& route) {
  constexpr size_t kBetweenPauses = 128;
  Begin(problem, route);
  bool arrived = Advance();
  for (size_t done = 1; !arrived; ++done) {
    const std::optional<Task> task = agenda_.Take();
    if (!task || stuck_ || (done % kBetweenPauses == 0 && !job.Continue())) return std::nullopt;
    if (task->kind == Task::kExpand) {
      Expand(task->from);
    } else {
      arrived = Settle(*task) && Advance();
    }
  }
  if (stuck_) return std::nullopt;
  route.cost = settled_.back().cost;
  route.goal = settled_.back().vertex - first_goal_;
  route.nodes.clear();
  for (uint32_t at = settled_.back().parent; at != 0; at = settled_[at].parent) {
    route.nodes.push_back(NodeAt(settled_[at].vertex));
  }
  std::ranges::reverse(route.nodes);
  return settled_.size();
}

void Repair::Begin(const Problem& problem, const Route& old_route) {
  constexpr size_t kStatesKept = 1 << 16;
  if (states_.size() > std::max<size_t>(kStatesKept, 4 * problem.index.graph().numbering.size())) {
    states_ = {};
  }
  problem_ = &problem;
  book_.MakeRoom();
  touch_cost_ = problem.now.space().LeastCostOf(problem.now.space().tolerance());
  first_goal_ = problem.index.graph().numbering.size();
  start_ = first_goal_ + static_cast<uint32_t>(problem.goals.size());
  if (++round_ == 0) {
    states_.clear();
    round_ = 1;
  }
  if (states_.size() <= start_) states_.resize(start_ + 1);
  stuck_ = false;
  guests_.clear();
  admitted_.assign(problem.closed.size(), false);
  extras_.clear();
  settled_.assign(1, {problem.start, start_, kNoNode, 0, old_route.cost});
  // A way round is seldom dearer than this.
  agenda_.Reset(old_route.cost, old_route.cost * (1 + 1. / 256) + touch_cost_);

  for (uint32_t goal = 0; goal < problem.goals.size(); ++goal) {
    StateOf(first_goal_ + goal).estimate = 0;
    for (const Arc& arc : problem.probe.Attach(problem.old_goals[goal], Direction::kIn)) {
      AddExtra(arc.head, {first_goal_ + goal, arc.cost}, kAnyBearing);
    }
  }
  MarkOldRoute(old_route);
}

// What is left of a cheapest route is the cheapest, so its nodes' estimates are known. One that
// passes a port is left to the search, which knows of links.
void Repair::MarkOldRoute(const Route& old_route) {
  old_route_.clear();
  if (old_route.nodes.size() >= UINT16_MAX || std::ranges::any_of(old_route.nodes, IsPort)) return;
  const Index& index = problem_->index;
  const Space& old = index.network().space();
  old_route_.resize(old_route.nodes.size() + 1);
  Spot next = problem_->old_goals[old_route.goal];
  uint32_t next_vertex = first_goal_ + old_route.goal;
  double left = 0;
  for (size_t i = old_route_.size(); i-- > 0;) {
    const std::optional<Spot> spot =
        i > 0 ? old.SpotOf(old_route.nodes[i - 1]) : problem_->old_start;
    const uint32_t vertex =
        i > 0 ? index.graph().numbering.NumberOf(old_route.nodes[i - 1]) : start_;
    const double hop = spot ? old.ClearHopCost(*spot, next) : kInfinity;
    if (hop == kInfinity) return;  // The index allows for rounding that the space does not.
    old_route_[i] = {next_vertex, static_cast<float>(hop)};
    StateOf(vertex).on_old_route = static_cast<uint16_t>(i + 1);
    states_[vertex].estimate = static_cast<float>(left += hop);
    next = *spot;
    next_vertex = vertex;
  }
}

inline Repair::VertexState& Repair::StateOf(uint32_t vertex) {
  if (states_[vertex].round != round_) states_[vertex] = {.round = round_};
  return states_[vertex];
}

// Zero for the start and the goals.
inline NodeId Repair::NodeAt(uint32_t vertex) const {
  if (vertex < first_goal_) return problem_->index.graph().numbering.NodeAt(vertex);
  return vertex > start_ ? guests_[vertex - start_ - 1].guest.node : 0;
}

inline bool Repair::Improves(uint32_t from, Arc arc) {
  const uint32_t known = StateOf(arc.head).settled;
  return known == kNoNode ||
         settled_[from].cost + arc.cost < settled_[known].cost * (1 - kCostRounding / 4);
}

inline void Repair::Consider(uint32_t from, Arc arc, Task::Kind kind) {
  if (!Improves(from, arc)) return;
  const double cost = settled_[from].cost + arc.cost;
  float& estimate = states_[arc.head].estimate;
  if (estimate < 0) {
    // Old distances never fall by more than the hop, which rules out most direct hops to a goal.
    const double least = settled_[from].bound * (1 - 16 * kCostRounding) - cost - 4 * touch_cost_;
    estimate = static_cast<float>(Old().FromNumber(arc.head, least));
  }
  if (estimate < kInfinity) agenda_.Add({KeyOf(cost, estimate), from, arc, kind});
}

bool Repair::Settle(const Task& task) {
  if (!Improves(task.from, task.arc)) return false;
  const Settled& from = settled_[task.from];
  const Network& now = problem_->now;
  const uint32_t vertex = task.arc.head;
  const NodeId node = NodeAt(vertex);
  const NodeId last = NodeAt(from.vertex);
  const std::optional<Spot> spot = IsGoal(vertex)    ? problem_->goals[vertex - first_goal_]
                                   : vertex > start_ ? guests_[vertex - start_ - 1].guest.spot
                                                     : now.SpotOf(node);
  if (!spot) {
    Blame(problem_->index.network().PointOf(node));
    return false;
  }
  const bool undisturbed = task.kind == Task::kOldHop && !IsPort(node) && !IsPort(last) &&
                           !problem_->closed.Touch(from.spot.point, spot->point);
  const double hop = undisturbed ? task.arc.cost : now.HopCost(last, from.spot, node, *spot);
  if (hop == kInfinity) {
    Blame(now.space().Obstruction(from.spot, *spot));
    return false;
  }
  const double cost = from.cost + hop;
  const float estimate = states_[vertex].estimate;
  if (task.kind != Task::kKnownHop && hop > task.arc.cost * (1 + kCostRounding) + touch_cost_) {
    agenda_.Add(
        {KeyOf(cost, estimate), task.from, {vertex, static_cast<float>(hop)}, Task::kKnownHop});
    return false;
  }
  states_[vertex].settled = static_cast<uint32_t>(settled_.size());
  settled_.push_back({*spot, vertex, task.from, cost, cost + estimate, undisturbed});
  return true;
}

// The old route's next hop is as good as any, so the others can wait until it fails.
bool Repair::Advance() {
  while (!IsGoal(settled_.back().vertex)) {
    const auto from = static_cast<uint32_t>(settled_.size() - 1);
    const Settled& here = settled_.back();
    const uint16_t along = StateOf(here.vertex).on_old_route;
    if (along == 0) {
      Expand(from);
      return false;
    }
    agenda_.Add({KeyOf(here.cost, here.bound - here.cost), from, {}, Task::kExpand});
    if (!Settle({0, from, old_route_[along - 1], Task::kOldHop})) return false;
  }
  return true;
}

void Repair::Expand(uint32_t from) {
  Settled& here = settled_[from];
  const NodeId node = NodeAt(here.vertex);
  const bool prunes = from != 0 && !IsPort(node) && !IsPort(NodeAt(settled_[here.parent].vertex));
  // A closing that touches an old node can change its shape, and its arcs' bearings are the old
  // ones.
  const bool as_it_was = here.vertex < first_goal_ && !problem_->now.space().ids_fix_shapes();
  const Space& space = (as_it_was ? problem_->index.network() : problem_->now).space();
  here.onward = prunes
                    ? space.BearingsAfter(node, settled_[here.parent].spot.point, here.undisturbed)
                    : kAllBearings;
  ListArcs(here);
  PutOffFarArcs(from);
  for (const Arc& arc : arcs_) {
    if (StateOf(arc.head).estimate < 0) problem_->probe.PrefetchBound(arc.head);
  }
  for (const Arc& arc : arcs_) Consider(from, arc);
  if (here.vertex < start_) return;
  for (uint32_t goal = 0; goal < problem_->goals.size(); ++goal) {
    OfferStraight(from, first_goal_ + goal, problem_->goals[goal].point);
  }
  for (uint32_t guest = 0; guest < guests_.size(); ++guest) {
    OfferStraight(from, start_ + 1 + guest, guests_[guest].guest.spot.point);
  }
}

// Makes arcs_ the old hops that may follow the one to `here`.
void Repair::ListArcs(const Settled& here) {
  arcs_.clear();
  if (here.vertex == start_) {
    const std::span<const Arc> arcs = problem_->probe.Attach(problem_->old_start, Direction::kOut);
    return arcs_.assign(arcs.begin(), arcs.end());
  }
  if (here.vertex > start_) {
    for (const Lodging::Lead& lead : guests_[here.vertex - start_ - 1].lodging->leads) {
      if (Has(here.onward, lead.out)) arcs_.push_back(lead.arc);
    }
    return;
  }
  problem_->index.graph().ListArcs(here.vertex, here.onward, arcs_);
  for (uint32_t extra = states_[here.vertex].first_extra; extra != kNoNode;
       extra = extras_[extra].next) {
    if (Has(here.onward, extras_[extra].bearing)) arcs_.push_back(extras_[extra].arc);
  }
}

// A straight line to the goal is a far quicker bound than the index's, and is often enough.
// The node is expanded again if the search comes to need any that this drops.
void Repair::PutOffFarArcs(uint32_t from) {
  const Network& old = problem_->index.network();
  if (problem_->goals.size() > 1 || !old.cheap_links().empty()) return;
  const Point goal = problem_->goals.front().point;
  double nearest = kInfinity;
  std::erase_if(arcs_, [&](Arc arc) {
    if (StateOf(arc.head).estimate >= 0) return false;  // As for every goal and guest.
    const double least =
        settled_[from].cost + arc.cost + old.space().Estimate(old.PointOf(NodeAt(arc.head)), goal);
    const bool far = agenda_.IsDistant(static_cast<float>(least));
    nearest = std::min(nearest, far ? least : kInfinity);
    return far;
  });
  if (nearest < kInfinity) agenda_.Add({static_cast<float>(nearest), from, {}, Task::kExpand});
}

// Offers a hop that the index knows nothing of, unless it would have beaten the old distances.
void Repair::OfferStraight(uint32_t from, uint32_t vertex, Point to) {
  const Settled& here = settled_[from];
  const double hop = problem_->now.space().Estimate(here.spot.point, to);
  const double bound = here.cost + hop + states_[vertex].estimate;
  const bool impossible = bound + 4 * touch_cost_ < here.bound * (1 - 16 * kCostRounding);
  // Only labels give the old distances themselves. Any other estimate may just be low.
  if (!impossible || !problem_->index.has_labels()) {
    Consider(from, {vertex, static_cast<float>(hop)}, Task::kGuess);
  }
}

inline void Repair::AddExtra(uint32_t tail, Arc arc, Bearing bearing) {
  VertexState& state = StateOf(tail);
  extras_.push_back({arc, state.first_extra, bearing});
  state.first_extra = static_cast<uint32_t>(extras_.size() - 1);
  if (state.settled != kNoNode && Has(settled_[state.settled].onward, bearing)) {
    Consider(state.settled, arc);
  }
}

// Closings that touch make one shape, so they are admitted together.
void Repair::Blame(Point point) {
  const Closings& closed = problem_->closed;
  absl::InlinedVector<Box, 4> touching = {{point, point}};
  found_.clear();
  for (size_t i = 0; i < touching.size(); ++i) {
    closed.Any(Box(touching[i]), [&](size_t box) {
      if (admitted_[box]) return false;
      admitted_[box] = true;
      touching.push_back(closed[box]);
      stuck_ = stuck_ || !problem_->now.space().NodesIn(closed[box], found_);
      return stuck_;
    });
  }
  for (const NodeId node : found_) {
    const auto is_node = [node](const Visitor& visitor) { return visitor.guest.node == node; };
    const bool known = problem_->index.graph().numbering.NumberOf(node) != kNoNode ||
                       std::ranges::any_of(guests_, is_node);
    if (!known && !stuck_) Admit(node);
  }
}

void Repair::Admit(NodeId node) {
  // Guests are offered to each other in pairs, which stops paying when there are very many.
  constexpr size_t kMostGuests = 256;
  const Network& now = problem_->now;
  const Index& index = problem_->index;
  IndexProbe& probe = problem_->probe;
  const std::optional<Spot> spot = now.SpotOf(node);
  const std::optional<Spot> old_spot = spot ? index.network().space().Adopt(*spot) : std::nullopt;
  stuck_ = !old_spot || guests_.size() == kMostGuests || now.space().directed();
  if (!old_spot || stuck_) return;
  const Lodging& lodging = book_.Lodge(now, probe, node, *old_spot);
  guests_.push_back({{*spot, node}, &lodging});
  const auto vertex = static_cast<uint32_t>(start_ + guests_.size());
  if (states_.size() <= vertex) states_.emplace_back();
  StateOf(vertex).estimate = static_cast<float>(Old().FromSpot(*old_spot, lodging.label));
  for (const Lodging::Lead& lead : lodging.leads) {
    AddExtra(lead.arc.head, {vertex, lead.arc.cost}, lead.back);
  }
  for (uint32_t from = 0; from < settled_.size(); ++from) {
    const Settled& tail = settled_[from];
    if (tail.vertex >= start_ && tail.onward != 0) OfferStraight(from, vertex, spot->point);
  }
}

}  // namespace wend
