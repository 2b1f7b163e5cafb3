#include "routing/query/query_check.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace wend {
namespace {

bool IsDistance(double value) { return value >= 0; }  // Not so for NaN.

absl::Status CheckHeldRoute(const HeldRoute& route) {
  if (route.points.empty()) return absl::InvalidArgumentError("the held route has no points");
  if (!std::ranges::all_of(route.points, IsFinite)) {
    return absl::InvalidArgumentError(
        "the held route has a coordinate that is not a finite number");
  }
  for (const LinkTaken& link : route.links) {
    if (link.point_index >= route.points.size() - 1) {
      return absl::InvalidArgumentError("the held route takes a link past its last point");
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool IsPointToPoint(const PathQuery& query) {
  return IsFinite(query.start) && IsFinite(query.goal) &&
         IsDistance(query.snap_distance.value_or(0)) && query.goal_range == 0 &&
         query.cost_limit == kInfinity && query.goals.empty() && query.goal_obstacle.empty() &&
         query.ignore_obstacles.empty() && !query.held_route && query.start_place.empty() &&
         query.goal_place.empty() && query.restrictions.empty();
}

absl::Status CheckQuery(const PathQuery& query, const World& world) {
  if (!IsFinite(query.start)) {
    return absl::InvalidArgumentError("the start has a coordinate that is not a finite number");
  }
  if (!IsFinite(query.goal) || !std::ranges::all_of(query.goals, IsFinite)) {
    return absl::InvalidArgumentError("the goal has a coordinate that is not a finite number");
  }
  if (query.goals.size() > kMostGoals) {
    return absl::InvalidArgumentError(absl::StrCat("a query has ", kMostGoals, " goals at most"));
  }
  if (!IsDistance(query.snap_distance.value_or(0))) {
    return absl::InvalidArgumentError("snap_distance must be a number from 0 up");
  }
  if (!IsDistance(query.goal_range))
    return absl::InvalidArgumentError("goal_range must be a number from 0 up");
  if (!IsDistance(query.cost_limit))
    return absl::InvalidArgumentError("cost_limit must be a number from 0 up");
  if (!query.goal_obstacle.empty() && world.obstacles().Find(query.goal_obstacle) == nullptr) {
    return absl::InvalidArgumentError(absl::StrCat("the world has no obstacle \"",
                                                   absl::Utf8SafeCEscape(query.goal_obstacle),
                                                   "\" to walk to"));
  }
  return query.held_route ? CheckHeldRoute(*query.held_route) : absl::OkStatus();
}

}  // namespace wend
