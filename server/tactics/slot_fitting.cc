#include "tactics/slot_fitting.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "routing/query/finder.h"
#include "tactics/ground_samples.h"
#include "tactics/taken_places.h"
#include "tactics/vacancies.h"

namespace wend {
namespace {

constexpr double kDetourWeight = 4;
constexpr double kGraphStretch = 1.5;  // Edges seldom run straight, with no wall to blame.

// Where the body stands at exactly `point`, as seen from above.
std::optional<Spot> StandAt(const Space& space, Point point) {
  const std::optional<Spot> spot = space.Stand(point);
  return spot && Distance(spot->point, point) <= 2 * space.tolerance() ? spot : std::nullopt;
}

// The ground round the goal, for one squad.
class GoalSide {
 public:
  GoalSide(const Squad& squad, double spacing, Job& job)
      : router_(*squad.router),
        goal_(squad.goal),
        spacing_(spacing),
        on_graph_(router_.world().kind() == WorldKind::kGraph),
        job_(job),
        finder_(router_, job) {
    constexpr size_t kWalksForEachUnit = 4;
    if (!router_.network().directed()) finder_.ExpectOneGoal(kWalksForEachUnit * squad.units);
  }

  // The place that a slot wanted at `wanted` has, if it need not move.
  std::optional<Point> Fit(Point wanted) {
    const Space& space = router_.space();
    const Stride stride = space.Walk(goal_, wanted);
    if (stride.arrived && Distance(stride.end.point, wanted) <= 2 * space.tolerance()) {
      return stride.end.point;
    }
    const auto spot = StandAt(space, {wanted.x, wanted.y, stride.end.point.z});
    if (spot && Detour(spot->point, LengthOfWalk(*spot)) == 0) return spot->point;
    return std::nullopt;
  }

  // The best free place for each of `wanted` in turn, for as long as there is one.
  std::vector<Point> Displace(std::span<const Point> wanted, Point facing, TakenPlaces& taken) {
    std::vector<Point> places;
    const auto review = [&](Vacancy& best, std::span<Vacancy> neighbours) {
      const std::optional<Point> place = Review(best, neighbours, taken);
      if (place) places.push_back(*place);
      return place.has_value();
    };
    const Box world = router_.world().bounds();
    for (double margin = 2 * spacing_; places.size() < wanted.size() && job_.Continue();) {
      Box bounds;
      for (const Point p : wanted.subspan(places.size())) bounds.Include(p);
      bounds = bounds.Grown(margin);
      const bool everywhere = bounds.Contains(world.min) && bounds.Contains(world.max);
      Vacancies vacancies(FreePlaces({world.Nearest(bounds.min), world.Nearest(bounds.max)},
                                     {wanted.front(), facing, spacing_ / 2}, taken));
      // Nothing outside the bounds can beat a place that scores within the margin.
      while (places.size() < wanted.size() &&
             vacancies.Offer(wanted[places.size()], everywhere ? kInfinity : margin, review)) {
        taken.Add(places.back());
      }
      if (everywhere) break;
      margin *= 3;
    }
    return places;
  }

 private:
  // From the goal. Infinite if the way takes a link.
  double LengthOfWalk(const Spot& spot) {
    const Space& space = router_.space();
    if (space.IslandOf(spot) != space.IslandOf(goal_)) return kInfinity;
    PathQuery way = {.start = goal_.point, .goal = spot.point, .corners_only = true};
    // Ways that all end at the goal can share a search, while there is no index.
    if (!router_.network().directed()) std::swap(way.start, way.goal);
    finder_.Find(way, path_);
    if (path_.outcome != Outcome::kFound || !path_.links.empty()) return kInfinity;
    const std::vector<Point>& points = path_.line.points;
    double walked = 0;
    for (size_t i = 1; i < points.size(); ++i) walked += Distance3d(points[i - 1], points[i]);
    return walked;
  }

  // How much longer a walk from the goal to `point` is than going round a pillar would make it.
  double Detour(Point point, double walked) const {
    const double straight = Distance3d(goal_.point, point) * (on_graph_ ? kGraphStretch : 1);
    const double pillar = std::max(spacing_, 4 * router_.body().radius);
    return std::max(0.0, walked - straight - pillar - router_.space().tolerance());
  }

  std::vector<Vacancy> FreePlaces(const Box& bounds, const SampleLattice& lattice,
                                  const TakenPlaces& taken) const {
    std::vector<Vacancy> places;
    SampleGround(router_.space(), goal_, bounds, lattice, [&](Point point) {
      if (!taken.Crowds(point)) places.push_back({point});
    });
    return places;
  }

  // Gives where the body stands at `place`, if that is free and its penalty is known. A detour is
  // worked out only once a place would be the best without it.
  std::optional<Point> Review(Vacancy& place, std::span<Vacancy> neighbours,
                              const TakenPlaces& taken) {
    const bool free = job_.Continue() && !taken.Crowds(place.point);
    const std::optional<Spot> spot = free ? router_.space().Stand(place.point) : std::nullopt;
    if (!spot || taken.Crowds(spot->point)) {
      place.penalty = kInfinity;
      return std::nullopt;
    }
    if (std::exchange(place.weighed, true)) return spot->point;
    const double walked = LengthOfWalk(*spot);
    place.penalty = kDetourWeight * Detour(spot->point, walked);
    if (walked < kInfinity && !on_graph_) BoundPenalties(*spot, walked, neighbours);
    return std::nullopt;
  }

  // A place that is a straight walk from `spot` is nearer the goal by that walk at most. So one
  // path puts off all the places round it behind a wall.
  void BoundPenalties(const Spot& spot, double walked, std::span<Vacancy> places) const {
    for (Vacancy& place : places) {
      if (place.weighed || place.penalty > 0) continue;
      const double detour = Detour(place.point, walked - Distance3d(spot.point, place.point));
      if (detour == 0) continue;
      const Stride stride = router_.space().Walk(spot, place.point);
      if (stride.arrived && Distance3d(stride.end.point, place.point) < spacing_)
        place.penalty = kDetourWeight * detour;
    }
  }

  const Router& router_;
  Spot goal_;
  double spacing_;
  bool on_graph_;
  Job& job_;
  Finder finder_;
  Path path_;
};

// The widest bodies choose first, since what fits them fits the others.
std::vector<uint32_t> WidestFirst(std::span<const Squad> squads) {
  std::vector<uint32_t> order(squads.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](uint32_t i) { return squads[i].router->body().radius; });
  return order;
}

}  // namespace

std::vector<FittedSlot> FitSlots(std::span<const Point> wanted, double spacing, Point facing,
                                 std::span<const Squad> squads, Job& job) {
  std::vector<FittedSlot> slots;
  slots.reserve(wanted.size());
  std::vector<Point> unfitted(wanted.begin(), wanted.end());
  std::vector<size_t> lacking(squads.size());
  const std::vector<uint32_t> order = WidestFirst(squads);
  for (const uint32_t i : order) {
    GoalSide side(squads[i], spacing, job);
    lacking[i] = squads[i].units;
    std::erase_if(unfitted, [&](Point p) {
      const auto place = lacking[i] > 0 && job.Continue() ? side.Fit(p) : std::nullopt;
      if (!place) return false;
      slots.push_back({*place, false, i});
      --lacking[i];
      return true;
    });
  }
  if (unfitted.empty()) return slots;

  const Point goal = squads[order.front()].goal.point;
  TakenPlaces taken(goal, spacing);
  for (const FittedSlot& slot : slots) taken.Add(slot.point);
  std::ranges::stable_sort(unfitted, {}, [&](Point p) { return Distance(p, goal); });
  std::span<const Point> left = unfitted;
  for (const uint32_t i : order) {
    const std::vector<Point> places =
        GoalSide(squads[i], spacing, job)
            .Displace(left.first(std::min(lacking[i], left.size())), facing, taken);
    for (const Point place : places) slots.push_back({place, true, i});
    left = left.subspan(places.size());
  }
  return slots;
}

bool Suits(const Squad& squad, Point point) {
  const std::optional<Spot> spot = StandAt(squad.router->space(), point);
  return spot && squad.router->Connected(squad.goal, *spot);
}

}  // namespace wend
