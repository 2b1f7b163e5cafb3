#include "routing/repair.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wend {
namespace {

// Whether a path that came to a corner with lean `arrival` may leave it with lean `leaving`.
bool MayFollow(float arrival, float leaving) {
  return arrival * leaving == 0 ||
         (arrival * leaving < 0 && std::abs(arrival) + std::abs(leaving) <= 1 + kLeanSlack);
}

}  // namespace

Pool<Repair>::Loan Repair::Borrow() {
  static auto& pool = *new Pool<Repair>;
  return pool.Borrow([] { return std::make_unique<Repair>(); });
}

std::optional<uint64_t> Repair::Run(const Problem& problem, Job& job, Route& route) {
  constexpr size_t kBetweenPauses = 64;
  Begin(problem);
  route.Reset();
  for (std::optional<Offer> offer = Take(); offer; offer = Take()) {
    double cost = 0;
    const std::optional<Spot> spot = Try(*offer, cost);
    if (stuck_) return std::nullopt;
    if (!spot) continue;
    if (IsGoal(offer->place)) {
      route.cost = cost;
      route.goal = offer->place - first_goal_;
      for (uint32_t at = offer->from; at != 0; at = settled_[at].parent)
        route.nodes.push_back(settled_[at].node);
      std::ranges::reverse(route.nodes);
      break;
    }
    Place& place = PlaceAt(offer->place);
    place.cost = cost;
    settled_.push_back({*spot, NodeAt(offer->place), offer->from, cost, cost + place.estimate});
    Expand(offer->place);
    if (settled_.size() % kBetweenPauses == 0 && !job.Continue()) return std::nullopt;
  }
  return settled_.size();
}

void Repair::Begin(const Problem& problem) {
  problem_ = &problem;
  old_bound_.emplace(problem.now, problem.index, problem.probe, problem.old_goals);
  first_goal_ = problem.index.graph().numbering.size();
  first_guest_ = first_goal_ + static_cast<uint32_t>(problem.goals.size());
  if (++round_ == 0) {
    places_.clear();
    round_ = 1;
  }
  if (places_.size() < first_guest_) places_.resize(first_guest_);
  stuck_ = false;
  guests_.clear();
  guest_spots_.clear();
  admitted_.assign(problem.closed.size(), false);
  heap_.clear();
  waiting_.clear();
  // A way round is seldom dearer by more than this.
  horizon_ = problem.old_cost * (1 + 1. / 256) + problem.now.space().tolerance();

  last_hops_.clear();
  for (uint32_t goal = 0; goal < problem.goals.size(); ++goal) {
    PlaceAt(first_goal_ + goal).estimate = 0;
    for (const Arc& arc : problem.probe.Attach(problem.old_goals[goal], Direction::kIn)) {
      PlaceAt(arc.head).near_goal = true;
      last_hops_.push_back({arc.head, goal, arc.cost});
    }
  }
  if (problem.goals.size() > 1) std::ranges::stable_sort(last_hops_, {}, &LastHop::place);
  settled_.assign(1, {problem.start, 0, kNoNode, 0, problem.old_cost});
  ExpandSpot(problem.old_start, 0);
}

inline Repair::Place& Repair::PlaceAt(uint32_t place) {
  if (places_[place].round != round_) places_[place] = {.round = round_};
  return places_[place];
}

inline NodeId Repair::NodeAt(uint32_t place) const {
  return place < first_goal_ ? problem_->index.graph().numbering.NodeAt(place)
                             : guests_[place - first_guest_];
}

void Repair::Consider(uint32_t from, uint32_t place, float hop) {
  const double cost = settled_[from].cost + hop;
  Place& state = PlaceAt(place);
  if (cost >= state.cost * (1 - kCostRounding / 4)) return;
  if (state.estimate < 0) {
    // Old distances never fall by more than the hop, which rules out most direct hops to a goal.
    const double least = settled_[from].bound * (1 - 16 * kCostRounding) - cost;
    state.estimate = static_cast<float>(
        old_bound_->From(NodeAt(place), place < first_goal_ ? place : kNoNode, least));
  }
  // Weighting the estimate by a hair breaks ties towards the goal.
  if (state.estimate < kInfinity)
    Queue({static_cast<float>(cost + state.estimate * (1 + kCostRounding)), place, from, hop});
}

inline void Repair::Queue(const Offer& offer) {
  if (offer.key > horizon_) return waiting_.push_back(offer);
  heap_.push_back(offer);
  std::ranges::push_heap(heap_, std::greater(), &Offer::key);
}

std::optional<Repair::Offer> Repair::Take() {
  while (heap_.empty() && !waiting_.empty()) Widen();
  if (heap_.empty()) return std::nullopt;
  std::ranges::pop_heap(heap_, std::greater(), &Offer::key);
  const Offer offer = heap_.back();
  heap_.pop_back();
  return offer;
}

void Repair::Widen() {
  const double nearest = std::ranges::min_element(waiting_, {}, &Offer::key)->key;
  horizon_ = std::max(nearest, problem_->old_cost + 3 * (horizon_ - problem_->old_cost));
  std::swap(waiting_, woken_);
  waiting_.clear();
  for (const Offer& offer : woken_) Queue(offer);
}

std::optional<Spot> Repair::Try(const Offer& offer, double& cost) {
  const Settled from = settled_[offer.from];
  if (from.cost + offer.hop >= PlaceAt(offer.place).cost * (1 - kCostRounding / 4))
    return std::nullopt;
  const Network& now = problem_->now;
  const bool is_goal = IsGoal(offer.place);
  const NodeId node = is_goal ? 0 : NodeAt(offer.place);
  const std::optional<Spot> spot =
      is_goal ? problem_->goals[offer.place - first_goal_] : now.SpotOf(node);
  const double hop = offer.tried ? offer.hop
                     : spot      ? now.HopCost(from.node, from.spot, node, *spot)
                                 : kInfinity;
  cost = from.cost + hop;
  if (hop <= offer.hop * (1 + kCostRounding) + now.space().Estimate({}, {now.space().tolerance()}))
    return spot;
  stuck_ = !Blame(from.spot.point, spot ? spot->point : problem_->index.network().PointOf(node),
                  offer.hop);
  if (hop < kInfinity) {
    Queue({static_cast<float>(offer.key + (hop - offer.hop)), offer.place, offer.from,
           static_cast<float>(hop), true});
  }
  return std::nullopt;
}

// Expands the place that was settled last.
void Repair::Expand(uint32_t place) {
  const Settled& here = settled_.back();
  const Space& space = problem_->now.space();
  const bool leans = !problem_->index.graph().is_metric() && !IsPort(here.node);
  const float arrival = leans ? space.Lean(here.node, settled_[here.parent].spot.point) : 0;
  if (place < first_goal_) {
    ExpandNode(place, arrival);
  } else if (const std::optional<Spot> old = problem_->index.network().space().Adopt(here.spot)) {
    ExpandSpot(*old, arrival);
  }
  const auto from = static_cast<uint32_t>(settled_.size() - 1);
  for (uint32_t guest = 0; guest < guests_.size(); ++guest) {
    OfferStraight(from, first_guest_ + guest, guest_spots_[guest].point);
  }
}

void Repair::ExpandNode(uint32_t place, float arrival) {
  const auto from = static_cast<uint32_t>(settled_.size() - 1);
  const NumberedGraph& graph = problem_->index.graph();
  uint32_t number = graph.graph.FirstArcOf(place);
  for (const Arc& arc : graph.graph.ArcsOf(place)) {
    if (arrival == 0 || MayFollow(arrival, graph.leans[number++]))
      Consider(from, arc.head, arc.cost);
  }
  if (!PlaceAt(place).near_goal) return;
  const bool sorted = problem_->goals.size() > 1;
  auto last = sorted ? std::ranges::lower_bound(last_hops_, place, {}, &LastHop::place)
                     : last_hops_.begin();
  for (; last != last_hops_.end() && (!sorted || last->place == place); ++last) {
    if (last->place == place) Consider(from, first_goal_ + last->goal, last->cost);
  }
}

// From the start or a guest, which has no arcs of its own.
void Repair::ExpandSpot(const Spot& old_spot, float arrival) {
  const auto from = static_cast<uint32_t>(settled_.size() - 1);
  const Network& old = problem_->index.network();
  const std::span<const Arc> attached = problem_->probe.Attach(old_spot, Direction::kOut);
  arcs_.assign(attached.begin(), attached.end());
  const double near = old.space().Estimate({}, {1000 * old.space().tolerance()});
  for (const Arc& arc : arcs_) {
    if (std::abs(arrival) > 2 * kLeanSlack && arc.cost > near) {
      // At a corner, a line of some length with no lean is not tangent.
      const float leaving =
          problem_->now.space().Lean(settled_[from].node, old.PointOf(NodeAt(arc.head)));
      if (leaving == 0 || !MayFollow(arrival, leaving)) continue;
    }
    Consider(from, arc.head, arc.cost);
  }
  for (uint32_t goal = 0; goal < problem_->goals.size(); ++goal) {
    OfferStraight(from, first_goal_ + goal, problem_->goals[goal].point);
  }
}

// Offers a hop that the index knows nothing of, unless it would have beaten the old distances.
void Repair::OfferStraight(uint32_t from, uint32_t place, Point to) {
  const Settled& here = settled_[from];
  const double hop = problem_->now.space().Estimate(here.spot.point, to);
  const double slack = problem_->now.space().Estimate({}, {4 * problem_->now.space().tolerance()});
  if (here.cost + hop + PlaceAt(place).estimate + slack < here.bound * (1 - 16 * kCostRounding))
    return;
  Consider(from, place, static_cast<float>(hop));
}

bool Repair::Blame(Point from, Point to, double hop) {
  const Space& space = problem_->now.space();
  Box span = {from, from};
  span.Include(to);
  for (size_t box = 0; box < admitted_.size(); ++box) {
    const Box& closed = problem_->closed[box];
    if (!closed.Overlaps(span) || admitted_[box]) continue;
    const double through =
        space.Estimate(from, closed.Nearest(from)) + space.Estimate(closed.Nearest(to), to);
    if (through <= hop && !Admit(box)) return false;
  }
  return true;
}

// Closings that touch make one shape, so they are admitted together.
bool Repair::Admit(size_t box) {
  std::vector<size_t> boxes = {box};
  admitted_[box] = true;
  found_.clear();
  for (size_t i = 0; i < boxes.size(); ++i) {
    const Box& closed = problem_->closed[boxes[i]];
    if (!problem_->now.space().NodesIn(closed, found_)) return false;
    for (size_t other = 0; other < admitted_.size(); ++other) {
      if (!closed.Overlaps(problem_->closed[other]) || admitted_[other]) continue;
      admitted_[other] = true;
      boxes.push_back(other);
    }
  }
  for (const NodeId node : found_) {
    if (problem_->index.graph().numbering.NumberOf(node) != kNoNode ||
        std::ranges::count(guests_, node) > 0)
      continue;
    const std::optional<Spot> spot = problem_->now.SpotOf(node);
    if (!spot) continue;
    const auto place = static_cast<uint32_t>(first_guest_ + guests_.size());
    guests_.push_back(node);
    guest_spots_.push_back(*spot);
    if (places_.size() <= place) places_.emplace_back();
    PlaceAt(place).estimate = static_cast<float>(old_bound_->From(node, kNoNode));
    for (uint32_t from = 0; from < settled_.size(); ++from) OfferStraight(from, place, spot->point);
  }
  // Each guest is offered to every settled place, which stops paying when there are very many.
  constexpr size_t kMostGuests = 256;
  return guests_.size() <= kMostGuests;
}

}  // namespace wend
