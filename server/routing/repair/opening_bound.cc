#include "routing/repair/opening_bound.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "routing/repair/old_end.h"
#include "search/cost_rows.h"

namespace wend {

std::optional<double> OpeningBound::Aim(const Spot& start, std::span<const Spot> goals,
                                        double limit) {
  best_ = limit_ = limit;
  best_mouth_ = Openings::kNone;
  if (!Begin(start, goals)) return std::nullopt;
  for (ListImproved(); !improved_.empty(); ListImproved()) {
    for (const Ranked improved : improved_) {
      const uint32_t next = improved.item();
      if (leaving_[next] >= std::min<double>(best_, onward_[next].used)) continue;
      const Openings::Mouth& mouth = openings_.mouths()[next];
      if (mouth.twin == Openings::kNone) {
        Cross(mouth.breach);
      } else {
        onward_[next].used = leaving_[next];
        Enter(mouth.twin, openings_.mouths()[mouth.twin].to_twin + leaving_[next]);
      }
    }
  }
  return best_;
}

std::optional<Openings::End> OpeningBound::EndAt(const Spot& spot) const {
  const Openings::End end = {spot.point,
                             OldEnd(reader_.index().network().space(), now_.space(), spot),
                             openings_.BreachHolding(spot.point)};
  return end.old_spot || end.breach != Openings::kNone ? std::optional(end) : std::nullopt;
}

bool OpeningBound::Begin(const Spot& start, std::span<const Spot> goals) {
  const std::span<const Openings::Mouth> mouths = openings_.mouths();
  const auto lower = [&](const Openings::End& end, Direction direction, std::vector<float>& costs) {
    openings_.LowerToWalks(now_.space(), reader_.probe(), end, direction, costs);
  };
  const std::optional<Openings::End> first = EndAt(start);
  if (!first) return false;
  start_ = start.point;
  from_start_.assign(mouths.size(), kFloatInfinity);
  lower(*first, Direction::kOut, from_start_);

  goals_.clear();
  leaving_.assign(mouths.size(), kFloatInfinity);
  walks_are_old_ = openings_.inner_ends().empty();
  for (const Spot& goal : goals) {
    const std::optional<Openings::End> last = EndAt(goal);
    if (!last) return false;
    lower(goals_.emplace_back(*last), Direction::kIn, leaving_);
    if (last->breach == Openings::kNone) continue;
    walks_are_old_ = false;
    if (last->breach == first->breach) {
      best_ = std::min(best_, openings_.Across(now_.space(), start.point, goal.point));
    }
  }
  onward_.resize(mouths.size());
  for (size_t i = 0; i < mouths.size(); ++i) {
    onward_[i] = {.on_foot = leaving_[i]};
    leaving_[i] = std::max(leaving_[i] - mouths[i].slack, 0.F);
    from_start_[i] = std::max(from_start_[i] - mouths[i].slack, 0.F);
  }
  return true;
}

// The mouths that have become cheaper to leave since they were passed on, and may still matter.
void OpeningBound::ListImproved() {
  improved_.clear();
  horizon_ = kInfinity;
  for (uint32_t i = 0; i < leaving_.size(); ++i) {
    if (leaving_[i] >= onward_[i].used) continue;
    horizon_ = std::min<double>(horizon_, leaving_[i]);
    if (leaving_[i] < best_) improved_.emplace_back(leaving_[i], i);
  }
  std::ranges::sort(improved_, std::less());
}

void OpeningBound::Cross(uint32_t breach) {
  const Breach& crossed = openings_.BreachAt(breach);
  const uint32_t first = openings_.FirstMouthOf(breach);
  entries_.assign(crossed.mouths.size(), kFloatInfinity);
  for (uint32_t out = first; out < first + entries_.size(); ++out) {
    if (leaving_[out] >= onward_[out].used) continue;
    onward_[out].used = leaving_[out];
    LowerBy(leaving_[out], crossed.CrossingsTo(out - first), entries_);
  }
  for (uint32_t in = 0; in < entries_.size(); ++in) Enter(first + in, entries_[in]);
}

void OpeningBound::Enter(uint32_t mouth, float cost) {
  Onward& onward = onward_[mouth];
  if (cost >= onward.entering) return;
  onward.entering = cost;
  if (from_start_[mouth] + cost < best_) {
    best_ = from_start_[mouth] + cost;
    best_mouth_ = mouth;
  }
  const Openings::Mouth& entered = openings_.mouths()[mouth];
  const bool gains =
      !walks_are_old_ || cost - entered.slack < onward.on_foot * (1 - kCostRounding / 4);
  const double before =
      now_.cheap_links().empty() ? now_.space().Estimate(start_, entered.point) - entered.slack : 0;
  if (!gains || before + cost >= limit_) return;
  onward.matters = true;
  LowerBy(cost, ApproachesTo(mouth).from_mouths, leaving_);
}

std::vector<NodeId> OpeningBound::LinksTaken() const {
  const std::span<const Openings::Mouth> mouths = openings_.mouths();
  std::vector<NodeId> ports;
  for (uint32_t mouth = best_mouth_; mouth != Openings::kNone;) {
    const uint32_t out = mouths[mouth].twin;
    // Links that cost nothing can tie with a loop.
    if (out == Openings::kNone || ports.size() >= mouths.size()) return {};
    ports.insert(ports.end(), {mouths[mouth].node, mouths[out].node});
    mouth = Openings::kNone;
    float least = onward_[out].on_foot;
    for (uint32_t next = 0; next < mouths.size() && least > leaving_[out]; ++next) {
      if (!onward_[next].matters || next == out) continue;
      const float cost = ApproachesTo(next).from_mouths[out] + onward_[next].entering;
      if (cost < least) std::tie(least, mouth) = std::pair(cost, next);
    }
  }
  return ports;
}

void OpeningBound::PrepareToGuide(std::span<const Spot> old_goals) {
  old_goals_ = old_goals;
  reader_.Aim(old_goals);
  waypoints_.clear();
  shortfall_ = 0;
  for (uint32_t i = 0; i < onward_.size(); ++i) {
    const Openings::Mouth& mouth = openings_.mouths()[i];
    if (!onward_[i].matters || !mouth.old_spot) continue;
    const float after = std::max(onward_[i].entering - mouth.slack, 0.F);
    shortfall_ = std::max<double>(shortfall_, mouth.slack - onward_[i].entering);
    waypoints_.push_back({mouth.view, *mouth.old_spot, after});
    reader_.AimAlso(ApproachesTo(i).label, after);
  }
}

double OpeningBound::From(NodeId node) const {
  if (const uint32_t mouth = IsPort(node) ? openings_.MouthOf(node) : Openings::kNone;
      mouth != Openings::kNone) {
    return std::min<double>(horizon_, std::min(leaving_[mouth], onward_[mouth].entering));
  }
  const Point point = now_.PointOf(node);
  const uint32_t breach = openings_.BreachHolding(point);
  const std::optional<double> old =
      OldBound(now_, reader_.probe(), old_goals_, waypoints_).From(node);
  if (breach == Openings::kNone) return old ? std::min(horizon_, *old - shortfall_) : 0;
  return std::min({horizon_, old.value_or(kInfinity) - shortfall_, WithinBreach(breach, point)});
}

double OpeningBound::WithinBreach(uint32_t breach, Point point) const {
  double least = kInfinity;
  for (const Openings::End& goal : goals_) {
    if (goal.breach != breach) continue;
    least = std::min(least, openings_.Across(now_.space(), point, goal.point));
  }
  const auto lower_by = [&](uint32_t number) {
    const Openings::Mouth& mouth = openings_.mouths()[number];
    if (mouth.breach != breach) return;
    least = std::min(least, openings_.Across(now_.space(), point, mouth.point) - mouth.slack +
                                onward_[number].entering);
  };
  for (uint32_t i = 0; i < openings_.BreachAt(breach).mouths.size(); ++i) {
    lower_by(openings_.FirstMouthOf(breach) + i);
  }
  std::ranges::for_each(openings_.inner_ends(), lower_by);
  return least;
}

}  // namespace wend
