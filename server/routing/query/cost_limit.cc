#include "routing/query/cost_limit.h"

#include <algorithm>

#include "routing/route.h"

namespace wend {
namespace {

size_t PointsWithin(const Polyline& line, double limit) {
  return std::ranges::upper_bound(line.costs, limit * (1 + kCostRounding)) - line.costs.begin();
}

void KeepPoints(size_t kept, Path& path) {
  path.line.Resize(kept);
  std::erase_if(path.links, [&](const LinkTaken& link) { return link.point_index + 1 >= kept; });
  path.cost = path.line.costs.back();
}

}  // namespace

void CutAtStep(const Polyline& every_step, double limit, Path& path) {
  KeepPoints(PointsWithin(path.line, limit), path);
  const size_t last = PointsWithin(every_step, limit) - 1;
  if (every_step.points[last] == path.line.points.back()) return;
  path.cost = every_step.costs[last];
  path.line.Append(every_step.points[last], path.cost);
}

void CutAnywhere(const Space& space, double limit, Path& path) {
  const size_t kept = PointsWithin(path.line, limit);
  if (kept == path.line.points.size()) return;
  const Point next = path.line.points[kept];
  const bool by_link = std::ranges::contains(path.links, kept - 1, &LinkTaken::point_index);
  KeepPoints(kept, path);
  const std::optional<Spot> last = space.Stand(path.line.points.back());
  if (by_link || !last) return;

  // Ground may vary along the last line, so its end is found by halving.
  Stride best = {*last};
  for (double within = 0, step = .5; step > 1e-7; step /= 2) {
    const Stride stride = space.Walk(*last, Lerp(last->point, next, within + step));
    if (!stride.arrived || path.cost + stride.cost > limit * (1 + kCostRounding)) continue;
    within += step;
    best = stride;
  }
  if (Distance(best.end.point, last->point) <= space.tolerance()) return;
  path.cost += best.cost;
  path.line.Append(best.end.point, path.cost);
}

}  // namespace wend
