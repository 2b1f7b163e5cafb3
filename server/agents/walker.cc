#include "agents/walker.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wend {
namespace {

constexpr double kStrayInRadii = 4;   // How far it is pushed before it checks its way.
constexpr double kCostSlack = 1.001;  // For rounding, when two ways cost the same.

}  // namespace

Walker::Walker(std::shared_ptr<const Router> router, const Spot& spot)
    : router_(std::move(router)),
      spot_(spot),
      position_(spot.point),
      on_graph_(router_->world().kind() == WorldKind::kGraph),
      rail_{spot.point, spot.point} {}

Walker Walker::Resumed(const std::shared_ptr<const Router>& router, const Stance& stance,
                       Job& job) {
  Walker walker(router, {.point = stance.spot});
  walker.position_ = stance.position;
  walker.rail_ = stance.rail;
  walker.transit_ = stance.transit;
  walker.Rebind(router, std::nullopt, job);
  return walker;
}

double Walker::remaining() const {
  if (route_.done()) return transit_ + spur_;
  const double leg = at_link() ? route_.leg_cost() : Distance3d(spot_.point, route_.to());
  const double back = off_graph() ? Distance3d(rail_.to, spot_.point) : 0;
  return transit_ + back + leg + route_.length_beyond() + spur_;
}

Point Walker::heading() const {
  if (route_.done()) return {};
  const Point way = route_.to() - position_;
  return {way.x, way.y};
}

std::optional<Point> Walker::exit() const {
  return off_graph() ? std::optional(spot_.point) : std::nullopt;
}

Point Walker::MeetingPoint(const Walker& other) const {
  if (!on_graph_ || off_graph() || position_ == rail_.to) return position_;
  return other.position_ == rail_.to ? rail_.from : rail_.to;
}

bool Walker::Plan(Point goal, std::optional<Point> exit, bool allow_partial, Job& job) {
  Halt();
  if (buried_) return false;
  thread_local Path path;
  router_->Find({.start = spot_.point,
                 .goal = exit.value_or(goal),
                 .allow_partial = allow_partial,
                 .corners_only = true},
                job, path);
  if (path.outcome != Outcome::kFound && path.outcome != Outcome::kPartial) return false;
  Follow(path);
  if (on_graph_) {
    const Point node = path.line.points.back();
    spur_end_ = exit && path.outcome == Outcome::kFound ? goal : node;
    spur_ = Distance3d(route_.done() ? rail_.to : node, spur_end_);
  }
  return true;
}

void Walker::Follow(const Path& path) {
  route_ = Itinerary(path);
  travelling_ = true;
  if (route_.done() || at_link()) return;
  // Where walls touch it stands on every side, and a path may leave by any.
  const Space& space = router_->space();
  for (const Spot& twin : space.TwinsOf(spot_)) {
    if (space.Walk(twin, route_.to()).arrived) spot_ = twin;
  }
}

void Walker::Halt() {
  route_ = {};
  travelling_ = lost_ = false;
  strayed_ = until_cut_ = spur_ = 0;
}

void Walker::Put(const Spot& spot) {
  const bool moved = buried_ || transit_ > 0 || spot.point != position_;
  StandAt(spot);
  Board(spot.point, 0);
  buried_ = false;
  if (!moved || !travelling_) return;
  // A game's physics may set the position every tick, and that alone is no reason to plan again.
  lost_ = lost_ || on_graph_ || route_.done() || at_link();
  if (!lost_) CutCorner();
  if (!lost_) ReviewLeg();
}

bool Walker::PutOnRail(Point position) {
  if (buried_ || !on_rails() || rail_.length == 0) return false;
  const double share = ShareNearest(position, rail_.from, rail_.to);
  const Point nearest = Lerp(rail_.from, rail_.to, share);
  const double off = Distance3d(position, nearest);
  const std::optional<Spot> spot = router_->Snap(position);
  if (spot && Distance3d(position, spot->point) <= off) return false;
  const bool by_an_end =
      on_graph_ && spot && (spot->point == rail_.from || spot->point == rail_.to);
  if (!by_an_end && off > router_->body().radius + 10 * router_->space().tolerance()) return false;
  position_ = nearest;
  transit_ = rail_.length * (1 - share);
  return true;
}

void Walker::Rebind(std::shared_ptr<const Router> router,
                    const std::optional<std::vector<Box>>& closed, Job& job) {
  router_ = std::move(router);
  const std::optional<Spot> same = router_->space().Stand(spot_.point);
  if (!same) {
    const Box bounds = router_->world().bounds();
    const auto nearest = router_->Snap(spot_.point, Distance3d(bounds.min, bounds.max));
    if (nearest) Put(*nearest);
    buried_ = !nearest;
    lost_ = travelling_;
    return;
  }
  spot_ = *same;
  buried_ = false;
  if (route_.done() || lost_ || (closed && route_.KeepsOutOf(*closed, spot_.point))) return;
  thread_local Path path;
  router_->Find({.held_route = route_.Rest(spot_.point)}, job, path);
  lost_ = path.outcome != Outcome::kStillClear;
}

void Walker::Glide(double length, LinkListener on_link, WalkListener on_walk) {
  while (moving() && !lost_) {
    const Point from = position_;
    if (transit_ > 0) {
      length = GlideInTransit(length);
      if (on_graph_) on_walk(from, position_);
      if (transit_ > 0) return;
    } else if (route_.done()) {
      Board(spur_end_, std::exchange(spur_, 0));
    } else if (off_graph()) {
      Board(spot_.point, Distance3d(position_, spot_.point));
    } else if (on_graph_ || at_link()) {
      BeginTransit(on_link);
    } else {
      const double leg = Distance(position_, route_.to());
      const bool whole = leg <= length;
      const Stride stride = router_->space().Walk(
          spot_, whole ? route_.to() : Lerp(position_, route_.to(), length / leg));
      StandAt(stride.end);
      on_walk(from, position_);
      lost_ = !stride.arrived;
      if (!whole || lost_) return;
      length -= leg;
      route_.Advance();
    }
  }
}

void Walker::Shuffle(Point wanted, bool held_up, Leeway& leeway) {
  const Point way = heading();
  // It must tread on a corner that it is all but at, or it could step to and fro past a narrow gap.
  if (Length(wanted) > Length(way) && Dot(wanted, way) > 0.7 * Length(wanted) * Length(way))
    wanted = way;
  const Slid slid = ChooseMove(wanted, held_up, leeway);
  const Point move = slid.end.point - position_;
  StandAt(slid.end);
  if (route_.done()) return;
  if (Distance(position_, route_.to()) <= router_->space().tolerance()) {
    route_.Advance();
    return;
  }
  until_cut_ -= Length(move);
  CutCorner();
  const double sideways = way == Point{} ? 0 : std::abs(Cross(way, move)) / Length(way);
  strayed_ += sideways + (slid.met_wall ? Length(wanted) : 0);
  if (strayed_ > kStrayInRadii * router_->body().radius) ReviewLeg();
}

// Where a wall leaves no room to swerve, or a swerve would lead onto dearer ground, it goes
// straight on as far as others let it. Only once it is held up will dearer ground do.
Slid Walker::ChooseMove(Point wanted, bool held_up, Leeway& leeway) const {
  const Slid swerve = SlideAlongWalls(*router_, spot_, wanted, leeway);
  const Point way = heading();
  if (Dot(wanted, way) <= 0) return swerve;
  const double length = Distance(position_, swerve.end.point);
  const bool walled = swerve.met_wall && length < Length(wanted) / 8;
  const bool dear = !held_up && swerve.cost * Distance(route_.from(), route_.to()) >
                                    route_.leg_cost() * length * kCostSlack;
  if (!walled && !dear) return swerve;
  const double share = std::min(Dot(wanted, way) / Dot(way, way), 1.0);
  Slid straight = SlideAlongWalls(*router_, spot_, way * share, leeway);
  straight.met_wall = swerve.met_wall;
  const bool as_dear =
      straight.cost * length * kCostSlack > swerve.cost * Distance(position_, straight.end.point);
  return !walled && as_dear ? swerve : straight;
}

// Returns how much of `length` is left over.
double Walker::GlideInTransit(double length) {
  const double gone = std::min(length, transit_);
  position_ = gone == transit_ ? rail_.to : Lerp(position_, rail_.to, gone / transit_);
  transit_ -= gone;
  return length - gone;
}

void Walker::BeginTransit(LinkListener on_link) {
  const std::optional<Spot> end = router_->Snap(route_.to());
  lost_ = !end;
  if (lost_) return;
  if (at_link()) on_link(*route_.link(), end->point);
  Board(end->point, at_link() ? route_.leg_cost() : Distance3d(position_, end->point));
  spot_ = *end;
  route_.Advance();
}

void Walker::Board(Point end, double length) {
  rail_ = {position_, end, length};
  transit_ = length;
  if (length == 0) position_ = end;
}

// A cheapest path turns only round something, so the point after a corner can come into reach only
// once the walker has crossed the line of the next leg. That test spares most of the walks.
void Walker::CutCorner() {
  if (until_cut_ > 0 || !route_.turns()) return;
  const Point corner = route_.to();
  const Point onward = route_.after() - corner;
  const double inside = Cross(onward, route_.from() - corner);
  if (inside * Cross(onward, position_ - corner) > 0) return;
  const Space& space = router_->space();
  const Stride direct = space.Walk(spot_, route_.after());
  const double to_corner = route_.leg_cost() * Distance(position_, corner) /
                           std::max(Distance(route_.from(), corner), space.tolerance());
  const bool same_floor = std::abs(direct.end.point.z - route_.after().z) <= Length(onward) + 1;
  if (direct.arrived && same_floor &&
      direct.cost <= (to_corner + route_.cost_after()) * kCostSlack) {
    route_.Advance();
    strayed_ = 0;
  } else {
    until_cut_ = router_->body().radius;
  }
}

// It is pushed off if a wall, or dearer ground than the leg's, now lies between it and its point.
void Walker::ReviewLeg() {
  strayed_ = 0;
  const Stride direct = router_->space().Walk(spot_, route_.to());
  const double leg = Distance(route_.from(), route_.to());
  lost_ = !direct.arrived ||
          direct.cost * leg > route_.leg_cost() * Distance(position_, route_.to()) * kCostSlack;
}

void Walker::StandAt(const Spot& spot) {
  spot_ = spot;
  position_ = spot.point;
}

}  // namespace wend
