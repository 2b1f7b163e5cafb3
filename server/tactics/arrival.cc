#include "tactics/arrival.h"

#include <algorithm>

#include "routing/query/finder.h"

namespace wend {
namespace {

Point Unfolded(const FormationQuery& query, Point position, Point goal, Finder& finder) {
  Path path;
  finder.Find(
      {.start = position, .goal = goal, .snap_distance = query.snap_distance, .corners_only = true},
      path);
  const std::vector<Point>& points = path.line.points;
  double walked = 0;
  Point last_leg;
  auto link = path.links.begin();
  for (size_t i = 1; i < points.size(); ++i) {
    const Point leg = points[i] - points[i - 1];
    const bool by_link = link != path.links.end() && link->point_index == i - 1;
    walked += by_link ? path.line.costs[i] - path.line.costs[i - 1] : Length(leg);
    if (by_link) ++link;
    if (Length(leg) > 0) last_leg = leg;
  }
  return last_leg == Point{} ? goal : goal - last_leg * (walked / Length(last_leg));
}

}  // namespace

size_t MiddleMember(std::span<const Point> positions) {
  const Point centre = Centroid(positions);
  return std::ranges::min_element(positions, {}, [&](Point p) { return Distance(p, centre); }) -
         positions.begin();
}

Point ArrivalDirection(const FormationQuery& query, const Muster& muster, Job& job) {
  const size_t middle = MiddleMember(muster.positions);
  const Contingent& contingent = muster.contingents[muster.members[middle].contingent];
  const double tolerance = contingent.router->space().tolerance();
  Finder finder(*contingent.router, job);
  const Point unfolded = Unfolded(query, muster.positions[middle], contingent.goal.point, finder);
  const bool straight = Distance(unfolded, muster.positions[middle]) <= 4 * tolerance;
  const Point direction =
      contingent.goal.point - (straight ? Centroid(muster.positions) : unfolded);
  return Length(direction) > tolerance ? direction : Point{1, 0};
}

std::vector<Point> UnfoldMembers(const FormationQuery& query, const Muster& muster, Job& job) {
  std::vector<Point> positions = muster.positions;
  size_t member = 0;
  for (const Contingent& contingent : muster.contingents) {
    Finder finder(*contingent.router, job);
    finder.ExpectOneGoal(contingent.units);
    for (const size_t end = member + contingent.units; member < end && job.Continue(); ++member)
      positions[member] = Unfolded(query, positions[member], contingent.goal.point, finder);
  }
  return positions;
}

}  // namespace wend
