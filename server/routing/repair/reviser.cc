#include "routing/repair/reviser.h"

#include <algorithm>

#include "routing/network/compass.h"
#include "routing/network/loops.h"
#include "routing/repair/old_bound.h"
#include "routing/repair/old_end.h"

namespace wend {
namespace {

// With more goals than this, trying the direct hop to each at every node costs more than it saves.
constexpr size_t kMostGuidedGoals = 8;

}  // namespace

void Reviser::Expect(std::span<const Trip> trips) {
  const Space& old = reader_.index().network().space();
  expected_.resize(kConvoy);
  size_t count = 0;
  for (const Trip& trip : trips) {
    const std::optional<Spot> start = old.Adopt(trip.start);
    const std::optional<Spot> goal = old.Adopt(trip.goal);
    if (!start || !goal) continue;
    expected_[count].start = *start;
    expected_[count++].goal = *goal;
  }
  unclaimed_ = std::span(expected_).first(count);
  reader_.FindEach(unclaimed_);
}

Reviser::Verdict Reviser::Revise(const Spot& start, std::span<const Spot> goals, double limit,
                                 Route& route, Source& source) {
  start_ = &start;
  goals_ = goals;
  source = Source::kRepaired;
  Standing standing = AskIndex(route, source);
  if (standing == Standing::kClear && difference_.opened().empty()) return Verdict::kCheapest;
  if ((standing != Standing::kClear || !route.exists()) && !now_.Connected(start, goals)) {
    route.Reset();
    source = Source::kEnds;
    return Verdict::kCheapest;
  }
  if (standing == Standing::kBlocked) {
    standing = route.bar() > limit ? Standing::kClear : RunRepair(route);
  }
  if (standing == Standing::kVoid || route.bar() > limit) route.Reset();
  const bool may_be_beaten = MayBeBeaten(std::min(route.bar(), limit));
  if (standing == Standing::kClear) {
    if (!may_be_beaten) return Verdict::kCheapest;
    source = Source::kRepaired;
    if (TakeNewLinks(route)) return Verdict::kCheapest;
  }
  return PrepareToGuide() ? Verdict::kGuided : Verdict::kUnguided;
}

Reviser::Standing Reviser::AskIndex(Route& route, Source& source) {
  const Spot& start = *start_;
  const std::span<const Spot> goals = goals_;
  const Space& old = reader_.index().network().space();
  old_start_ = OldEnd(old, now_.space(), start);
  old_goals_.clear();
  for (const Spot& goal : goals) {
    if (const std::optional<Spot> old_goal = OldEnd(old, now_.space(), goal))
      old_goals_.push_back(*old_goal);
  }
  if (!old_start_ || old_goals_.size() < goals.size()) return Standing::kVoid;

  source = FindOld(route);
  if (!route.exists()) return Standing::kClear;
  const auto [hops, cost] = now_.Follow(start, route.nodes, goals[route.goal], &closed());
  if (route.Allows(cost)) return Standing::kClear;
  source = Source::kRepaired;
  blocked_hop_ = cost == kInfinity ? hops : 0;
  return cost == kInfinity && FindTies(route) ? Standing::kClear : Standing::kBlocked;
}

Source Reviser::FindOld(Route& route) {
  const auto expected = std::ranges::find_if(unclaimed_, [this](const Trip& trip) {
    return old_goals_.size() == 1 && SamePlace(trip.start, *old_start_) &&
           SamePlace(trip.goal, old_goals_.front());
  });
  if (expected == unclaimed_.end()) return reader_.Find(*old_start_, old_goals_, route);
  std::swap(route, expected->route);
  unclaimed_ = {expected + 1, unclaimed_.end()};
  return expected->source;
}

bool Reviser::FindTies(Route& route) {
  if (std::ranges::any_of(route.nodes, IsPort)) return false;
  const Spot& goal = goals_[route.goal];
  nodes_ = route.nodes;
  for (size_t hop = blocked_hop_; hop <= nodes_.size();) {
    const std::optional<size_t> next = now_.space().FindTie(*start_, nodes_, goal, hop);
    if (!next) {
      blocked_hop_ = route.nodes.size() - std::min(nodes_.size() - hop, route.nodes.size());
      return false;
    }
    hop = now_.Follow(*start_, nodes_, goal, &closed(), *next).hops;
  }
  route.nodes.swap(nodes_);
  return true;
}

Reviser::Standing Reviser::RunRepair(Route& route) {
  const Index& index = reader_.index();
  if (!index.can_guide()) return Standing::kVoid;
  if (repair_ == nullptr) repair_ = Repair::Borrow();
  Repair::Ends ends = {*start_, goals_, *old_start_, old_goals_};
  // A repair must rule out every turning before what blocks it, so it starts from the nearer end.
  const bool backwards = 2 * blocked_hop_ > route.nodes.size() && goals_.size() == 1 &&
                         !now_.directed() && !index.network().directed();
  if (backwards) {
    ends = {goals_.front(), {start_, 1}, old_goals_.front(), {&*old_start_, 1}};
    std::ranges::reverse(route.nodes);
  }
  reader_.Aim(ends.old_goals);
  const std::optional<uint64_t> settled =
      repair_->Run({ends, now_, index, reader_.probe(), closed()}, job_, route);
  if (backwards) std::ranges::reverse(route.nodes);
  expansions_ += settled.value_or(0);
  // A node that has moved is an opening, and a repair takes the hops to it at their old costs.
  const bool holds =
      settled && (difference_.opened().empty() ||
                  route.Allows(now_.Follow(*start_, route.nodes, goals_[route.goal]).cost));
  return holds ? Standing::kClear : Standing::kVoid;
}

bool Reviser::MayBeBeaten(double cost) {
  through_openings_.reset();
  const std::span<const Box> opened = difference_.opened();
  if (opened.empty() || Compass(now_, goals_, opened).BoundThroughOpenings(start_->point) >= cost) {
    return false;
  }
  const Openings* openings = difference_.OpeningsFor(reader_.probe());
  if (openings == nullptr) return true;
  if (!opening_bound_) opening_bound_.emplace(now_, *openings, reader_);
  through_openings_ = opening_bound_->Aim(*start_, goals_, cost);
  return !through_openings_ || *through_openings_ < cost;
}

bool Reviser::TakeNewLinks(Route& route) {
  if (!through_openings_ || !old_start_ || old_goals_.size() < goals_.size()) return false;
  const std::vector<NodeId> ends = opening_bound_->LinksTaken();
  if (ends.empty()) return false;
  const auto old_spot_of = [this](NodeId end) {
    const std::optional<Spot> spot = now_.SpotOf(end);
    return spot ? OldEnd(reader_.index().network().space(), now_.space(), *spot) : std::nullopt;
  };
  nodes_.clear();
  std::optional<Spot> from = old_start_;
  for (size_t i = 0; i < ends.size(); i += 2) {
    const std::optional<Spot> to = old_spot_of(ends[i]);
    if (!from || !to) return false;
    reader_.Find(*from, {&*to, 1}, leg_);
    nodes_.append_range(leg_.nodes);
    nodes_.insert(nodes_.end(), {ends[i], ends[i + 1]});
    from = old_spot_of(ends[i + 1]);
  }
  if (!from) return false;
  reader_.Find(*from, old_goals_, leg_);
  leg_.nodes.insert(leg_.nodes.begin(), nodes_.begin(), nodes_.end());
  EraseLoops(leg_.nodes, /*any_node=*/true);
  leg_.cost = now_.Follow(*start_, leg_.nodes, goals_[leg_.goal]).cost;
  if (leg_.bar() > *through_openings_) return false;
  std::swap(route, leg_);
  return true;
}

// A bound through openings by straight lines alone would save less than it costs.
bool Reviser::PrepareToGuide() {
  if (!reader_.index().can_guide() || goals_.size() > kMostGuidedGoals) return false;
  if (through_openings_) {
    opening_bound_->PrepareToGuide(old_goals_);
    return true;
  }
  if (!difference_.opened().empty() || old_goals_.size() < goals_.size()) return false;
  reader_.Aim(old_goals_);
  return true;
}

double Reviser::Bound(NodeId node) const {
  if (through_openings_) return opening_bound_->From(node);
  return OldBound(now_, reader_.probe(), old_goals_).From(node).value_or(0);
}

}  // namespace wend
