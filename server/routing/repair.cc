#include "routing/repair.h"

#include <algorithm>
#include <cmath>
#include <functional>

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
  for (size_t done = 1; !stuck_ && (done % kBetweenPauses != 0 || job.Continue()); ++done) {
    const std::optional<Task> task = Take();
    if (!task) break;
    if (task->kind == Task::kExpand) {
      Expand(task->from);
    } else if (task->kind == Task::kEstimate) {
      Consider(task->from, task->arc);
    } else if (Settle(*task) && IsGoal(task->arc.head)) {
      route.cost = settled_.back().cost;
      route.goal = task->arc.head - first_goal_;
      route.nodes.clear();
      for (uint32_t at = task->from; at != 0; at = settled_[at].parent)
        route.nodes.push_back(NodeAt(settled_[at].place));
      std::ranges::reverse(route.nodes);
      return settled_.size();
    }
  }
  return std::nullopt;
}

void Repair::Begin(const Problem& problem, const Route& old_route) {
  problem_ = &problem;
  old_bound_.emplace(problem.now, problem.index, problem.probe, problem.old_goals);
  old_cost_ = old_route.cost;
  touch_cost_ = problem.now.space().Estimate({}, {problem.now.space().tolerance()});
  const Numbering& numbering = problem.index.graph().numbering;
  first_goal_ = numbering.size();
  start_ = first_goal_ + static_cast<uint32_t>(problem.goals.size());
  if (++round_ == 0) {
    places_.clear();
    round_ = 1;
  }
  if (places_.size() <= start_) places_.resize(start_ + 1);
  stuck_ = false;
  guests_.clear();
  admitted_.assign(problem.closed.size(), false);
  extras_.clear();
  heap_.clear();
  waiting_.clear();
  horizon_ = old_cost_ * (1 + 1. / 256) + touch_cost_;  // A way round is seldom dearer.

  for (uint32_t goal = 0; goal < problem.goals.size(); ++goal) {
    PlaceAt(first_goal_ + goal).estimate = 0;
    AttachTo(first_goal_ + goal, problem.old_goals[goal]);
  }
  old_route_.assign(1, start_);
  for (const NodeId node : old_route.nodes) old_route_.push_back(numbering.NumberOf(node));
  for (size_t i = 0; i < std::min<size_t>(old_route_.size(), UINT16_MAX); ++i) {
    PlaceAt(old_route_[i]).on_old_route = static_cast<uint16_t>(i + 1);
  }
  old_route_.push_back(first_goal_ + old_route.goal);
  settled_.assign(1, {problem.start, start_, kNoNode, 0, old_cost_});
  FollowOldRoute(0);
}

inline Repair::Place& Repair::PlaceAt(uint32_t place) {
  if (places_[place].round != round_) places_[place] = {.round = round_};
  return places_[place];
}

// Zero for the start and the goals.
inline NodeId Repair::NodeAt(uint32_t place) const {
  if (place < first_goal_) return problem_->index.graph().numbering.NodeAt(place);
  return place > start_ ? guests_[place - start_ - 1].node : 0;
}

inline bool Repair::Improves(uint32_t from, Arc arc) {
  const uint32_t known = PlaceAt(arc.head).settled;
  return known == kNoNode ||
         settled_[from].cost + arc.cost < settled_[known].cost * (1 - kCostRounding / 4);
}

void Repair::Consider(uint32_t from, Arc arc) {
  if (!Improves(from, arc)) return;
  const double cost = settled_[from].cost + arc.cost;
  float& estimate = places_[arc.head].estimate;
  if (estimate < 0) {
    // Old distances never fall by more than the hop, which rules out most direct hops to a goal.
    const double least = settled_[from].bound * (1 - 16 * kCostRounding) - cost - 4 * touch_cost_;
    estimate = static_cast<float>(old_bound_->From(NodeAt(arc.head), arc.head, least));
  }
  if (estimate < kInfinity) Queue({KeyOf(cost, estimate), from, arc, Task::kTry});
}

inline void Repair::Queue(const Task& task) {
  if (task.key > horizon_) return waiting_.push_back(task);
  heap_.push_back(task);
  std::ranges::push_heap(heap_, std::greater(), &Task::key);
}

std::optional<Repair::Task> Repair::Take() {
  if (heap_.empty() && !waiting_.empty()) {
    const double nearest = std::ranges::min_element(waiting_, {}, &Task::key)->key;
    horizon_ = std::max(nearest, old_cost_ + 3 * (horizon_ - old_cost_));
    const auto woken = std::partition(waiting_.begin(), waiting_.end(),
                                      [this](const Task& task) { return task.key > horizon_; });
    heap_.assign(woken, waiting_.end());
    waiting_.erase(woken, waiting_.end());
    std::ranges::make_heap(heap_, std::greater(), &Task::key);
  }
  if (heap_.empty()) return std::nullopt;
  std::ranges::pop_heap(heap_, std::greater(), &Task::key);
  const Task task = heap_.back();
  heap_.pop_back();
  return task;
}

bool Repair::Settle(const Task& task) {
  if (!Improves(task.from, task.arc)) return false;
  const Settled from = settled_[task.from];
  const Network& now = problem_->now;
  const uint32_t place = task.arc.head;
  const NodeId node = NodeAt(place);
  const std::optional<Spot> spot =
      IsGoal(place) ? problem_->goals[place - first_goal_] : now.SpotOf(node);
  if (!spot) {
    Blame(problem_->index.network().PointOf(node));
    return false;
  }
  const double hop = now.HopCost(NodeAt(from.place), from.spot, node, *spot);
  const double cost = from.cost + hop;
  const float estimate = places_[place].estimate;
  if (hop == kInfinity) {
    Blame(now.space().Obstruction(from.spot, *spot));
    return false;
  }
  if (task.kind == Task::kTry && hop > task.arc.cost * (1 + kCostRounding) + touch_cost_) {
    Queue({KeyOf(cost, estimate), task.from, {place, static_cast<float>(hop)}, Task::kSettle});
    return false;
  }
  places_[place].settled = static_cast<uint32_t>(settled_.size());
  settled_.push_back({*spot, place, task.from, cost, cost + estimate});
  if (IsGoal(place)) return true;
  if (places_[place].on_old_route != 0 && !IsPort(node)) {
    FollowOldRoute(places_[place].settled);
  } else {
    Expand(places_[place].settled);
  }
  return true;
}

// The old route's next hop is as good as any, so the others can wait until it fails.
void Repair::FollowOldRoute(uint32_t from) {
  const Settled& here = settled_[from];
  const uint32_t next = old_route_[places_[here.place].on_old_route];
  const double estimate = here.bound - here.cost;
  Queue({KeyOf(here.cost, estimate), from, {}, Task::kExpand});
  const Network& old = problem_->index.network();
  const Point to =
      IsGoal(next) ? problem_->goals[next - first_goal_].point : old.PointOf(NodeAt(next));
  Consider(from, {next, static_cast<float>(old.space().Estimate(here.spot.point, to))});
}

void Repair::Expand(uint32_t from) {
  const Settled& here = settled_[from];
  const NumberedGraph& graph = problem_->index.graph();
  const bool leans = !graph.is_metric() && from != 0 && !IsPort(NodeAt(here.place));
  const float arrival =
      leans ? problem_->now.space().Lean(NodeAt(here.place), settled_[here.parent].spot.point) : 0;
  if (here.place >= first_goal_) return ExpandSpot(from, arrival);
  uint32_t number = graph.graph.FirstArcOf(here.place);
  for (const Arc& arc : graph.graph.ArcsOf(here.place)) {
    if (arrival == 0 || MayFollow(arrival, graph.leans[number++])) Consider(from, arc);
  }
  for (uint32_t extra = places_[here.place].first_extra; extra != kNoNode;
       extra = extras_[extra].next) {
    Consider(from, extras_[extra].arc);
  }
}

// From the start or a guest, which has no arcs of its own.
void Repair::ExpandSpot(uint32_t from, float arrival) {
  const Network& old = problem_->index.network();
  const Settled& here = settled_[from];
  const std::optional<Spot> old_spot =
      from == 0 ? problem_->old_start : old.space().Adopt(here.spot);
  stuck_ = stuck_ || !old_spot;
  if (!old_spot) return;
  const std::span<const Arc> attached = problem_->probe.Attach(*old_spot, Direction::kOut);
  arcs_.assign(attached.begin(), attached.end());
  const bool straight_bounds = problem_->goals.size() == 1 && old.cheap_links().empty();
  for (const Arc& arc : arcs_) {
    const Point point = old.PointOf(NodeAt(arc.head));
    if (std::abs(arrival) > 2 * kLeanSlack && arc.cost > 1000 * touch_cost_) {
      // At a corner, a line of some length with no lean is not tangent.
      const float leaving = problem_->now.space().Lean(NodeAt(here.place), point);
      if (leaving == 0 || !MayFollow(arrival, leaving)) continue;
    }
    const double straight =
        straight_bounds ? old.space().Estimate(point, problem_->goals.front().point) : 0;
    const auto key = static_cast<float>(here.cost + arc.cost + straight);
    if (key > horizon_) {
      Queue({key, from, arc, Task::kEstimate});
    } else {
      Consider(from, arc);
    }
  }
  for (uint32_t goal = 0; goal < problem_->goals.size(); ++goal) {
    OfferStraight(from, first_goal_ + goal, problem_->goals[goal].point);
  }
  for (uint32_t guest = 0; guest < guests_.size(); ++guest) {
    OfferStraight(from, start_ + 1 + guest, guests_[guest].spot.point);
  }
}

// Offers a hop that the index knows nothing of, unless it would have beaten the old distances.
void Repair::OfferStraight(uint32_t from, uint32_t place, Point to) {
  const Settled& here = settled_[from];
  const double hop = problem_->now.space().Estimate(here.spot.point, to);
  const double bound = here.cost + hop + places_[place].estimate;
  if (bound + 4 * touch_cost_ >= here.bound * (1 - 16 * kCostRounding))
    Consider(from, {place, static_cast<float>(hop)});
}

void Repair::AttachTo(uint32_t place, const Spot& old_spot) {
  for (const Arc& arc : problem_->probe.Attach(old_spot, Direction::kIn)) {
    Place& tail = PlaceAt(arc.head);
    extras_.push_back({{place, arc.cost}, tail.first_extra});
    tail.first_extra = static_cast<uint32_t>(extras_.size() - 1);
    if (tail.settled != kNoNode) Consider(tail.settled, {place, arc.cost});
  }
}

// Closings that touch make one shape, so they are admitted together.
void Repair::Blame(Point point) {
  absl::InlinedVector<Box, 4> touching = {{point, point}};
  found_.clear();
  for (size_t i = 0; i < touching.size(); ++i) {
    for (size_t box = 0; box < problem_->closed.size(); ++box) {
      const Box& closed = problem_->closed[box];
      if (!closed.Overlaps(touching[i]) || admitted_[box]) continue;
      admitted_[box] = true;
      touching.push_back(closed);
      stuck_ = stuck_ || !problem_->now.space().NodesIn(closed, found_);
    }
  }
  for (const NodeId node : found_) {
    const bool known = problem_->index.graph().numbering.NumberOf(node) != kNoNode ||
                       std::ranges::count(guests_, node, &Guest::node) > 0;
    if (!known && !stuck_) Admit(node);
  }
}

void Repair::Admit(NodeId node) {
  // Guests are offered to each other in pairs, which stops paying when there are very many.
  constexpr size_t kMostGuests = 256;
  const std::optional<Spot> spot = problem_->now.SpotOf(node);
  const std::optional<Spot> old_spot =
      spot ? problem_->index.network().space().Adopt(*spot) : std::nullopt;
  stuck_ = !old_spot || guests_.size() == kMostGuests;
  if (!old_spot) return;
  guests_.push_back({*spot, node});
  const auto place = static_cast<uint32_t>(start_ + guests_.size());
  if (places_.size() <= place) places_.emplace_back();
  PlaceAt(place).estimate = static_cast<float>(old_bound_->From(node, kNoNode));
  AttachTo(place, *old_spot);
  for (uint32_t from = 0; from < settled_.size(); ++from) {
    if (settled_[from].place >= start_) OfferStraight(from, place, spot->point);
  }
}

}  // namespace wend
