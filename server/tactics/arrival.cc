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

Point ArrivalDirection(const FormationQuery& query, const Party& party, Job& job) {
  const size_t middle = MiddleMember(party.positions);
  const Squad& squad = party.squads[party.members[middle].squad];
  const double tolerance = squad.router->space().tolerance();
  Finder finder(*squad.router, job);
  const Point unfolded = Unfolded(query, party.positions[middle], squad.goal.point, finder);
  const bool straight = Distance(unfolded, party.positions[middle]) <= 4 * tolerance;
  const Point direction = squad.goal.point - (straight ? Centroid(party.positions) : unfolded);
  return Length(direction) > tolerance ? direction : Point{1, 0};
}

std::vector<Point> UnfoldMembers(const FormationQuery& query, const Party& party, Job& job) {
  std::vector<Point> positions = party.positions;
  size_t member = 0;
  for (const Squad& squad : party.squads) {
    Finder finder(*squad.router, job);
    finder.ExpectOneGoal(squad.units);
    for (const size_t end = member + squad.units; member < end && job.Continue(); ++member)
      positions[member] = Unfolded(query, positions[member], squad.goal.point, finder);
  }
  return positions;
}

}  // namespace wend
