#include "tactics/slot_fitting.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "tactics/ground_samples.h"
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

// The slots placed so far, in buckets `spacing` wide.
class TakenPlaces {
 public:
  TakenPlaces(Point origin, double spacing) : origin_(origin), spacing_(spacing) {}

  void Add(Point p) { buckets_[BucketOf(p)].push_back(p); }

  bool Crowds(Point p) const {
    // Places exactly `spacing` apart must pass, whatever the rounding.
    const double too_near = spacing_ * (1 - 1e-3);
    const auto crowds = [&](Point taken) {
      return Distance(taken, p) < too_near && std::abs(taken.z - p.z) < too_near;
    };
    const auto [x, y] = BucketOf(p);
    for (const int64_t column : {x, x - 1, x + 1}) {
      for (const int64_t row : {y, y - 1, y + 1}) {
        const auto bucket = buckets_.find({column, row});
        if (bucket != buckets_.end() && std::ranges::any_of(bucket->second, crowds)) return true;
      }
    }
    return false;
  }

 private:
  using Bucket = std::pair<int64_t, int64_t>;

  Bucket BucketOf(Point p) const {
    const Point scaled = (p - origin_) * (1 / spacing_);
    return {std::llround(scaled.x), std::llround(scaled.y)};
  }

  Point origin_;
  double spacing_;
  absl::flat_hash_map<Bucket, absl::InlinedVector<Point, 2>> buckets_;
};

// The ground round the goal, for one contingent.
class GoalSide {
 public:
  GoalSide(const Contingent& contingent, double spacing, Job& job)
      : router_(*contingent.router), goal_(contingent.goal), spacing_(spacing), job_(job) {}

  // The place that a slot wanted at `wanted` has, if it need not move.
  std::optional<Point> Fit(Point wanted) {
    const Space& space = router_.space();
    const Stride stride = space.Walk(goal_, wanted);
    if (stride.arrived && Distance(stride.end.point, wanted) <= 2 * space.tolerance()) {
      return stride.end.point;
    }
    const auto spot = StandAt(space, {wanted.x, wanted.y, stride.end.point.z});
    if (spot && Detour(*spot) == 0) return spot->point;
    return std::nullopt;
  }

  // The best free place for each of `wanted` in turn, for as long as there is one.
  std::vector<Point> Displace(std::span<const Point> wanted, Point facing, TakenPlaces& taken) {
    std::vector<Point> places;
    const Box world = router_.world().bounds();
    for (double margin = 2 * spacing_; places.size() < wanted.size() && job_.Continue();) {
      Box bounds;
      for (const Point p : wanted.subspan(places.size())) bounds.Include(p);
      bounds = bounds.Grown(margin);
      const bool everywhere = bounds.Contains(world.min) && bounds.Contains(world.max);
      Survey({world.Nearest(bounds.min), world.Nearest(bounds.max)},
             {wanted.front(), facing, spacing_ / 2}, taken);
      // Nothing outside the bounds can beat a place that scores within the margin.
      while (places.size() < wanted.size()) {
        const auto place = Take(wanted[places.size()], everywhere ? kInfinity : margin, taken);
        if (!place) break;
        places.push_back(*place);
      }
      if (everywhere) break;
      margin *= 3;
    }
    return places;
  }

 private:
  // How much longer the walk from the goal to `spot` is than going round a pillar would make it.
  double Detour(const Spot& spot) {
    const Space& space = router_.space();
    if (space.IslandOf(spot) != space.IslandOf(goal_)) return kInfinity;
    router_.Find({.start = goal_.point, .goal = spot.point, .corners_only = true}, job_, path_);
    if (path_.outcome != Outcome::kFound || !path_.links.empty()) return kInfinity;
    const std::vector<Point>& points = path_.line.points;
    double walked = 0;
    for (size_t i = 1; i < points.size(); ++i) walked += Distance3d(points[i - 1], points[i]);
    const double stretch = router_.world().kind() == WorldKind::kGraph ? kGraphStretch : 1;
    const double pillar = std::max(spacing_, 4 * router_.body().radius) + space.tolerance();
    return std::max(0.0, walked - stretch * Distance3d(goal_.point, spot.point) - pillar);
  }

  void Survey(const Box& bounds, const SampleLattice& lattice, const TakenPlaces& taken) {
    std::vector<Point> free;
    SampleGround(router_.space(), goal_, bounds, lattice, [&](Point p) {
      if (!taken.Crowds(p)) free.push_back(p);
    });
    vacancies_ = Vacancies(std::move(free));
    weighed_.assign(vacancies_.size(), false);
  }

  // Takes the best place for a slot wanted at `wanted`, if one scores less than `limit`. A place's
  // detour is worked out only once the place would be the best without it.
  std::optional<Point> Take(Point wanted, double limit, TakenPlaces& taken) {
    std::optional<Spot> spot;
    const auto review = [&](uint32_t place, double penalty) {
      spot = job_.Continue() ? router_.space().Stand(vacancies_[place]) : std::nullopt;
      if (!spot || taken.Crowds(spot->point)) return kInfinity;
      if (weighed_[place]) return penalty;
      weighed_[place] = true;
      return kDetourWeight * Detour(*spot);
    };
    if (!vacancies_.Best(wanted, limit, review)) return std::nullopt;
    taken.Add(spot->point);
    return spot->point;
  }

  const Router& router_;
  Spot goal_;
  double spacing_;
  Job& job_;
  Path path_;
  Vacancies vacancies_{{}};
  std::vector<bool> weighed_;
};

// The widest bodies choose first, since what fits them fits the others.
std::vector<uint32_t> WidestFirst(std::span<const Contingent> contingents) {
  std::vector<uint32_t> order(contingents.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](uint32_t i) { return contingents[i].router->body().radius; });
  return order;
}

}  // namespace

std::vector<FittedSlot> FitSlots(std::span<const Point> wanted, double spacing, Point facing,
                                 std::span<const Contingent> contingents, Job& job) {
  std::vector<FittedSlot> slots;
  slots.reserve(wanted.size());
  std::vector<Point> unfitted(wanted.begin(), wanted.end());
  std::vector<size_t> lacking(contingents.size());
  const std::vector<uint32_t> order = WidestFirst(contingents);
  for (const uint32_t i : order) {
    GoalSide side(contingents[i], spacing, job);
    lacking[i] = contingents[i].units;
    std::erase_if(unfitted, [&](Point p) {
      const auto place = lacking[i] > 0 && job.Continue() ? side.Fit(p) : std::nullopt;
      if (!place) return false;
      slots.push_back({*place, false, i});
      --lacking[i];
      return true;
    });
  }
  if (unfitted.empty()) return slots;

  const Point goal = contingents[order.front()].goal.point;
  TakenPlaces taken(goal, spacing);
  for (const FittedSlot& slot : slots) taken.Add(slot.point);
  std::ranges::stable_sort(unfitted, {}, [&](Point p) { return Distance(p, goal); });
  std::span<const Point> left = unfitted;
  for (const uint32_t i : order) {
    const std::vector<Point> places =
        GoalSide(contingents[i], spacing, job)
            .Displace(left.first(std::min(lacking[i], left.size())), facing, taken);
    for (const Point place : places) slots.push_back({place, true, i});
    left = left.subspan(places.size());
  }
  return slots;
}

bool Suits(const Contingent& contingent, Point point) {
  const std::optional<Spot> spot = StandAt(contingent.router->space(), point);
  return spot && contingent.router->Connected(contingent.goal, *spot);
}

}  // namespace wend
