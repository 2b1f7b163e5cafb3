#include "worlds/mesh/walk.h"

#include <algorithm>
#include <optional>

#include "worlds/mesh/skim.h"
#include "worlds/mesh/spots.h"
#include "worlds/sweep.h"

namespace wend::mesh {
namespace {

// The part of the line from `from` to `to` that is in `region`, which it meets.
Leg LegIn(const Floorplan& plan, uint32_t region, Lattice from, Lattice to) {
  const Lattice ahead = to - from;
  const auto length = static_cast<double>(Dot(ahead, ahead));
  Leg leg = {region, 1, 0};
  const std::span<const Side> sides = plan.SidesOf(region);
  Lattice a = sides.back().from - from;
  int64_t a_aside = Cross(ahead, a);
  for (const Side& side : sides) {
    const Lattice b = side.from - from;
    const int64_t b_aside = Cross(ahead, b);
    if (b_aside == 0 || (a_aside != 0 && (a_aside ^ b_aside) < 0)) {
      const double share =
          b_aside == 0 ? static_cast<double>(Dot(ahead, b)) / length
                       : static_cast<double>(Cross(a, b)) / static_cast<double>(b_aside - a_aside);
      leg = {region, std::min(leg.enters, share), std::max(leg.leaves, share)};
    }
    a = b;
    a_aside = b_aside;
  }
  return {region, std::max(leg.enters, 0.), std::min(leg.leaves, 1.)};
}

// Where the line from `from` to `towards` leaves the lattice, or else `towards`.
Point WithinLattice(const Frame& frame, Point from, Point towards) {
  if (frame.Window().Contains(towards)) return towards;
  const Point ahead = towards - from;
  const double reach = frame.unit() * (1 << 28) / std::max(std::abs(ahead.x), std::abs(ahead.y));
  return from + ahead * reach;
}

class Follower {
 public:
  Follower(const Floorplan& plan, const Spot& from, Point towards, std::vector<Leg>& legs)
      : plan_(plan),
        frame_(plan.surface().frame()),
        start_(from.at),
        towards_(WithinLattice(frame_, from.point, towards)),
        goal_(frame_.ToLattice(towards_)),
        legs_(legs) {}

  Stride Run(Spot from) {
    legs_.clear();
    if (goal_ == start_) return {from, true};
    for (uint32_t home = Skim(plan_, from, goal_, &legs_);; home = from.piece) {
      const size_t first = legs_.size();
      if (const std::optional<Spot> end = Go(from.at, home)) return {*end, true};
      const std::span<const Leg> fresh = std::span(legs_).subspan(first);
      for (const Leg& leg : fresh) {
        const std::optional<Spot> end = NearestIn(plan_, leg.region, towards_);
        if (Distance(end->point, towards_) > frame_.tolerance()) continue;
        legs_.push_back({leg.region, std::min(leg.leaves, 1.), 1});
        return {*end, true};
      }
      const Leg last = *std::ranges::max_element(fresh, {}, &Leg::leaves);
      const std::optional<Spot> vertex = VertexAhead(fresh, last.leaves);
      if (!vertex) {
        const Point stop = Lerp(frame_.ToWorld(start_), frame_.ToWorld(goal_), last.leaves);
        return {last.leaves > 0 ? *NearestIn(plan_, last.region, stop) : from, false};
      }
      legs_.push_back({vertex->piece, last.leaves, ShareOf(vertex->at)});
      from = *vertex;
    }
  }

 private:
  double ShareOf(Lattice at) const {
    const Point ahead = AsPoint(goal_ - start_);
    return Dot(ahead, AsPoint(at - start_)) / Dot(ahead, ahead);
  }

  // Follows the exact line from `from`, starting in `home`, and returns the goal if it gets there.
  // It goes on after that, for the other side of a border or of a step.
  std::optional<Spot> Go(Lattice from, uint32_t home) {
    const double done = ShareOf(from);
    const bool crossed_into_home = from == start_ && !legs_.empty();
    const auto rise = [this](const Spot& spot) { return std::abs(spot.point.z - towards_.z); };
    std::optional<Spot> end;
    Trace(plan_, from, home, goal_, [&](uint32_t region) {
      const Leg leg = LegIn(plan_, region, from, goal_);
      const double leaves = std::max(leg.leaves, 0.);
      legs_.push_back(
          {region, done + (1 - done) * std::min(leg.enters, leaves), done + (1 - done) * leaves});
      if (leaves > 1 - 1e-9 && Holds(plan_, region, goal_)) {
        const Spot spot = {plan_.surface().Lift(plan_.OutlineOf(region).face, towards_), goal_,
                           region};
        if (!end || rise(spot) < rise(*end)) end = spot;
      }
      return crossed_into_home && region == home && end && rise(*end) <= frame_.tolerance();
    });
    return end;
  }

  // The farthest vertex of `legs` that is within the tolerance of the line and not behind the
  // share `blocked`, by more than that.
  std::optional<Spot> VertexAhead(std::span<const Leg> legs, double blocked) {
    const Point ahead = AsPoint(goal_ - start_);
    const double slack = frame_.ToUnits(frame_.tolerance()) * Length(ahead);
    std::optional<Spot> best;
    for (const Leg& leg : legs) {
      for (const Side& side : plan_.SidesOf(leg.region)) {
        const double share = ShareOf(side.from);
        if (std::abs(Cross(ahead, AsPoint(side.from - start_))) > slack || share <= passed_ ||
            share >= 1 || share < blocked - slack / Dot(ahead, ahead)) {
          continue;
        }
        best = SpotAt(plan_, leg.region, side.from);
        passed_ = share;
      }
    }
    return best;
  }

  const Floorplan& plan_;
  const Frame& frame_;
  Lattice start_;
  Point towards_;
  Lattice goal_;
  std::vector<Leg>& legs_;
  double passed_ = -kInfinity;  // The share of the last vertex that the line went on from.
};

}  // namespace

Stride Follow(const Floorplan& plan, const Spot& from, Point towards, std::vector<Leg>& legs) {
  return Follower(plan, from, towards, legs).Run(from);
}

}  // namespace wend::mesh
