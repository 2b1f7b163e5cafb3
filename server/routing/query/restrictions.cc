#include "routing/query/restrictions.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "routing/query/goals.h"

namespace wend {
namespace {

// Null if there is nothing to wall up.
std::unique_ptr<const Router> WalledUp(const Router& router, std::span<const Point> points,
                                       std::optional<Point> spared) {
  std::vector<Edit> walls;
  for (const Point point : points) {
    const Point centre = *router.world().CellCentre(point);
    if (centre != spared) walls.emplace_back(Paint{Zone::Around({centre, centre}), "wall"});
  }
  return walls.empty() ? nullptr : router.Aside(*router.world().Edited(walls));
}

// Answers the query with the places where it may stop as its goals. Those of a zone are on its rim,
// or else just behind a cell of the rim where it may not.
void FindToStops(const RestrictedView& view, std::span<const Point> no_stop, PathQuery query,
                 Job& job, Path& path) {
  const Router& router = view.stopping();
  const double snap_distance = router.SnapDistance(query.snap_distance);
  const Goals goals(router, query, snap_distance, job);
  std::vector<Goals::Origin> origins;
  query.goals.clear();
  for (uint32_t i = 0; i < goals.spots().size(); ++i) {
    query.goals.push_back(goals.spots()[i].point);
    origins.push_back(goals.OriginOf(i));
  }
  const double beside = router.body().radius + router.world().default_radius();
  for (const Point point :
       router.world().kind() == WorldKind::kGrid ? no_stop : std::span<const Point>()) {
    for (int way = 0; way < 9; ++way) {
      const Point offset = Point{way % 3 - 1., std::floor(way / 3.) - 1} * beside;
      const std::optional<Spot> spot =
          router.space().Stand(*router.world().CellCentre(point) + offset);
      if (const std::optional<uint32_t> index = spot ? goals.Reached(*spot) : std::nullopt) {
        query.goals.push_back(spot->point);
        origins.push_back({*index});
      }
    }
  }
  if (query.goals.empty()) return path.Reset(Outcome::kGoalBlocked);
  query.goal_range = 0;
  query.goal_obstacle.clear();
  view.walking().Find(query, job, path);
  if (path.outcome != Outcome::kFound) return;
  path.goal_moved = origins[path.goal_index].moved;
  path.goal_index = origins[path.goal_index].index;
}

void FindCutBack(const RestrictedView& view, PathQuery query, Job& job, Path& path) {
  const bool every_cell = std::exchange(query.every_cell, true);
  view.walking().Find(query, job, path);
  if (path.line.points.empty()) return;
  const auto last =
      std::find_if(path.line.points.rbegin(), path.line.points.rend() - 1,
                   [&](Point point) { return view.stopping().space().Stand(point).has_value(); });
  const uint32_t goal_index = path.goal_index;
  view.walking().Find({.start = query.start,
                       .goal = *last,
                       .snap_distance = query.snap_distance,
                       .every_cell = every_cell},
                      job, path);
  path.outcome = Outcome::kPartial;
  path.goal_index = goal_index;
}

}  // namespace

absl::StatusOr<RestrictedView> RestrictedView::Create(const Router& router,
                                                      const Restrictions& restrictions,
                                                      std::optional<Point> start) {
  RestrictedView view(router);
  if (restrictions.empty()) return view;
  if (!router.world().CellCentre({})) {
    return absl::InvalidArgumentError("blocked and no_stop need a grid or a graph");
  }
  if (!std::ranges::all_of(restrictions.blocked, IsFinite) ||
      !std::ranges::all_of(restrictions.no_stop, IsFinite)) {
    return absl::InvalidArgumentError(
        "blocked or no_stop has a coordinate that is not a finite number");
  }
  if (start) start = router.world().CellCentre(*start);
  view.walking_ = WalledUp(router, restrictions.blocked, start);
  view.stopping_ = WalledUp(view.walking(), restrictions.no_stop, start);
  return view;
}

void FindRestricted(const Router& router, PathQuery query, Job& job, Path& path) {
  const Restrictions restrictions = std::exchange(query.restrictions, {});
  const Point start = query.held_route ? query.held_route->points.front() : query.start;
  const absl::StatusOr<RestrictedView> view = RestrictedView::Create(router, restrictions, start);
  if (!view.ok()) {
    path.error = std::string(view.status().message());
    return;
  }
  view->walking().Find(query, job, path);
  const bool held = path.outcome == Outcome::kStillClear;
  const std::vector<Point>& points = held ? query.held_route->points : path.line.points;
  if (points.empty() || view->stopping().space().Stand(points.back())) return;
  if (query.held_route) {
    query.start = start;
    query.goal = query.held_route->points.back();
    query.held_route.reset();
  }
  PathQuery whole = query;
  whole.allow_partial = false;
  FindToStops(*view, restrictions.no_stop, std::move(whole), job, path);
  if (path.outcome != Outcome::kFound && query.allow_partial)
    FindCutBack(*view, std::move(query), job, path);
}

}  // namespace wend
