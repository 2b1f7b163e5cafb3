#include "routing/query/finder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "routing/network/snapping.h"
#include "routing/query/cost_limit.h"
#include "routing/query/held_route.h"
#include "routing/query/place_ends.h"
#include "routing/query/query_check.h"
#include "routing/query/restrictions.h"
#include "routing/query/walk_out.h"

namespace wend {

Finder::Finder(const Router& router, Job& job, RouteStore* store)
    : router_(router),
      job_(job),
      is_mesh_(router.world().kind() == WorldKind::kMesh),
      solver_(router, job),
      store_(store) {}

void Finder::Find(const PathQuery& query, Path& path) {
  path.Reset(Outcome::kInvalid);
  if (const absl::Status status = CheckQuery(query, router_.world()); !status.ok()) {
    path.error = std::string(status.message());
  } else if (!query.start_place.empty() || !query.goal_place.empty()) {
    FindByPlaces(query, path);
  } else if (!query.ignore_obstacles.empty()) {
    FindIgnoring(query, path);
  } else if (!query.restrictions.empty()) {
    FindRestricted(router_, query, job_, path);
  } else if (query.held_route) {
    FindHeld(query, path);
  } else {
    FindFresh(query, path);
  }
}

void Finder::FindEach(std::span<const PathQuery> queries, Path& path,
                      absl::FunctionRef<void(size_t)> answered) {
  if (trips_.size() < queries.size()) trips_.resize(queries.size());
  std::array<bool, kConvoy> is_trip{};
  size_t trips = 0;
  for (size_t i = 0; i < queries.size(); ++i) {
    is_trip[i] = AsTrip(queries[i], trips_[trips]);
    trips += static_cast<size_t>(is_trip[i]);
  }
  solver_.SolveEach({trips_.data(), trips});
  const Trip* trip = trips_.data();
  for (size_t i = 0; i < queries.size(); ++i) {
    is_trip[i] ? Conclude(queries[i], *trip++, path) : Find(queries[i], path);
    answered(i);
  }
}

bool Finder::AsTrip(const PathQuery& query, Trip& trip) const {
  return IsPointToPoint(query) && !IsInAvoidedArea(router_, query.start) &&
         StandsAlone(router_.space(), query.start, trip.start) &&
         StandsAlone(router_.space(), query.goal, trip.goal);
}

void Finder::Conclude(const PathQuery& query, const Trip& trip, Path& path) {
  if (!trip.route.exists() && query.allow_partial) return Find(query, path);
  path.Reset(trip.route.exists() ? Outcome::kFound : Outcome::kNoPath);
  path.source = trip.source;
  if (!trip.route.exists()) return;
  DrawStyle style = StyleOf(query);
  style.undisturbed =
      solver_.has_exact_labels() && !trip.route.nodes.empty() && router_.network().ports().empty();
  router_.network().Draw(trip.start, trip.route.nodes, trip.goal, style, path);
}

void Finder::FindByPlaces(const PathQuery& query, Path& path) {
  const absl::StatusOr<PathQuery> plain = WithPlacesAsPoints(router_, query);
  if (!plain.ok()) {
    path.error = std::string(plain.status().message());
    return;
  }
  if (store_ != nullptr && !query.start_place.empty() && !query.goal_place.empty()) {
    stored_as_ = {query.start_place, query.goal_place, router_.body()};
  }
  Find(*plain, path);
  stored_as_.reset();
}

void Finder::FindIgnoring(const PathQuery& query, Path& path) {
  PathQuery plain = query;
  std::vector<std::string> ignored = std::exchange(plain.ignore_obstacles, {});
  std::erase_if(ignored, [&](const std::string& id) {
    return id == query.goal_obstacle || router_.world().obstacles().Find(id) == nullptr;
  });
  if (ignored.empty()) return Find(plain, path);
  if (ignored != ignored_) {
    std::vector<Edit> removals;
    removals.reserve(ignored.size());
    for (const std::string& id : ignored) removals.emplace_back(RemoveObstacle{id});
    aside_ = router_.Aside(*router_.world().Edited(removals));  // Removals cannot fail.
    ignored_ = std::move(ignored);
  }
  aside_->Find(plain, job_, path);
}

void Finder::FindHeld(const PathQuery& query, Path& path) {
  if (IsStillClear(router_, query, router_.SnapDistance(query.snap_distance), job_, path)) return;
  PathQuery fresh = query;
  fresh.start = query.held_route->points.front();
  fresh.goal = query.held_route->points.back();
  FindFresh(fresh, path);
}

void Finder::FindFresh(const PathQuery& query, Path& path) {
  const double snap_distance = router_.SnapDistance(query.snap_distance);
  const WalksOut walks = FindWalksOut(router_, query.start, snap_distance, job_);
  SnappedEnd start = walks.ways.empty() ? SnapEnd(router_.space(), query.start, snap_distance)
                                        : SnappedEnd{{}, walks.moved};
  for (const WalkOut& way : walks.ways) start.spots.push_back(way.outside);
  if (start.spots.empty()) {
    path.outcome = Outcome::kStartBlocked;
    return;
  }
  path.start_moved = start.moved;

  // A search may stop at the limit only if nothing afterwards can make its route cheaper.
  const bool bounded = !query.allow_partial && query.goal_range == 0 &&
                       query.goal_obstacle.empty() && router_.space().costs_as_routed();
  const double search_limit =
      bounded ? query.cost_limit * (1 + 1e-3) +
                    router_.space().LeastCostOf(100 * router_.space().tolerance())
              : kInfinity;
  const Goals goals(router_, query, snap_distance, job_);
  path.outcome = Reach(start.spots, goals, search_limit, path);
  if (path.outcome != Outcome::kFound && query.allow_partial) {
    path.outcome = ComeNear(start.spots, goals.aims(), path);
  }
  if (!best_.route.exists()) return;
  Draw(query, start.spots[best_.start], walks.ways.empty() ? nullptr : &walks.ways[best_.start],
       path);
}

DrawStyle Finder::StyleOf(const PathQuery& query) const {
  return {is_mesh_ ? query.kind : router_.body().kind, query.every_cell, query.corners_only};
}

void Finder::Draw(const PathQuery& query, const Spot& start, const WalkOut* way, Path& path) const {
  const auto draw = [&](bool every_cell, Path& drawn) {
    DrawStyle style = StyleOf(query);
    style.every_cell = every_cell;
    if (way != nullptr)
      router_.Lenient().network().Draw(way->start, way->route.nodes, way->edge, style, drawn);
    router_.network().Draw(start, best_.route.nodes, best_.end, style, drawn);
  };
  draw(query.every_cell, path);
  if (path.cost <= query.cost_limit * (1 + kCostRounding)) return;
  if (!query.allow_partial) return path.Reset(Outcome::kOverLimit);
  path.outcome = Outcome::kPartial;
  path.goal_moved = false;
  if (router_.body().kind == PathKind::kSmooth) {
    return CutAnywhere((way != nullptr ? router_.Lenient() : router_).space(), query.cost_limit,
                       path);
  }
  Path steps;
  draw(true, steps);
  CutAtStep(steps.line, query.cost_limit, path);
}

Outcome Finder::Reach(std::span<const Spot> starts, const Goals& goals, double limit, Path& path) {
  best_.route.Reset();
  for (size_t start = 0; start < starts.size(); ++start) {
    if (const std::optional<uint32_t> index = goals.Reached(starts[start])) {
      best_ = {start, {.cost = 0}, starts[start]};
      path.goal_index = *index;
      return Outcome::kFound;
    }
  }
  if (goals.spots().empty()) return Outcome::kGoalBlocked;
  for (size_t start = 0; start < starts.size(); ++start) {
    Try(starts, start, goals.spots(), limit, path);
  }
  if (best_.route.exists()) {
    best_.end = goals.spots()[best_.route.goal];
    const Goals::Origin origin = goals.OriginOf(best_.route.goal);
    path.goal_index = origin.index;
    path.goal_moved = origin.moved;
    const size_t start = best_.start;
    const std::vector<Spot> ways_in = goals.StraightWaysIn(starts[start], best_.route);
    if (!ways_in.empty() && Try(starts, start, ways_in, limit, path))
      best_.end = ways_in[best_.route.goal];
    return Outcome::kFound;
  }
  const auto joined = [&](const Spot& start) {
    return router_.network().Connected(start, goals.spots());
  };
  return limit < kInfinity && std::ranges::any_of(starts, joined) ? Outcome::kOverLimit
                                                                  : Outcome::kNoPath;
}

Outcome Finder::ComeNear(std::span<const Spot> starts, std::span<const Point> aims, Path& path) {
  const double tolerance = router_.space().tolerance();
  // From much farther off, doubles could no longer tell which place is nearest.
  const double farthest = 1e9 * tolerance;
  double nearest = kInfinity;
  for (size_t start = 0; start < starts.size(); ++start) {
    const Spot& from = starts[start];
    for (uint32_t index = 0; index < aims.size() && job_.Continue(); ++index) {
      const double away = Distance(from.point, aims[index]);
      const Point aim =
          away > farthest ? Lerp(from.point, aims[index], farthest / away) : aims[index];
      const double staying = Distance3d(from.point, aim);
      NearestSpots ends =
          FindNearest(router_.space(), aim, std::min(staying, nearest),
                      [&](const Spot& spot) { return router_.Connected(from, spot); });
      if (ends.spots.empty()) ends = {{from}, staying};
      if (ends.distance > nearest + tolerance) continue;
      if (ends.distance < nearest - tolerance) best_.route.Reset();
      nearest = std::min(nearest, ends.distance);
      if (!Try(starts, start, ends.spots, kInfinity, path)) continue;
      best_.end = ends.spots[best_.route.goal];
      path.goal_index = index;
    }
  }
  return best_.route.exists() ? Outcome::kPartial : Outcome::kNoPath;
}

bool Finder::Try(std::span<const Spot> starts, size_t start, std::span<const Spot> goals,
                 double limit, Path& path) {
  path.source = stored_as_ && goals.size() == 1
                    ? store_->Solve(*stored_as_, router_, solver_, starts[start], goals[0], route_)
                    : solver_.Solve(starts[start], goals, route_, limit);
  // Of starts that are as good but for rounding, the first is taken, whatever answered.
  if (route_.cost >= best_.route.cost * (1 - 4 * kCostRounding)) return false;
  best_.start = start;
  std::swap(best_.route, route_);
  return true;
}

}  // namespace wend
