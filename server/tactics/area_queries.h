#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/point.h"
#include "routing/path.h"
#include "routing/router.h"
#include "runtime/job.h"
#include "tactics/grid_flood.h"

// The questions that one flood answers. Each takes a router for steps, so on a grid and a graph its
// answers are exact. On a mesh they are exact for the points that they give, which are the middles
// of its convex pieces, or as best_place.h finds them. Of places that are as good,
// the one with the least y, then x, then z is taken. If `job` is cancelled an answer means nothing.
namespace wend {

inline constexpr size_t kLargestMoveRange = size_t{1} << 22;

struct AreaQuery {
  Point start;                // Not for a flow field.
  std::vector<Point> others;  // A flow field's goals, or the threats to flee from.
  double budget = kInfinity;  // The most that the walk may cost.
  std::optional<double> snap_distance;
  Restrictions restrictions;
  bool every_cell = false;
};

// Places with their costs, in the order of ComesBefore.
struct AreaAnswer {
  Outcome outcome = Outcome::kInvalid;
  std::string error;  // Why, if kInvalid.
  std::vector<Point> points;
  std::vector<double> costs;

  // For a flow field: where to head from each point. On a grid `cells` has the field, and the
  // points are only those that are left by a link.
  std::vector<Point> next;
  std::optional<CellField> cells;
};

// The path to the place that costs most to reach.
Path FindFarthest(const Router& router, const AreaQuery& query, Job& job);

// The path to the place that is the longest walk for the nearest threat, of those that the unit
// gets to no later than any threat. Where no threat can come, it is the farthest as the crow flies.
Path FindRefuge(const Router& router, const AreaQuery& query, Job& job);

// Every place where the unit can end a walk within the budget.
AreaAnswer FindMoveRange(const Router& router, const AreaQuery& query, Job& job);

// From everywhere, the cost to the nearest goal and the way to set out.
AreaAnswer FindFlowField(const Router& router, const AreaQuery& query, Job& job);

}  // namespace wend
