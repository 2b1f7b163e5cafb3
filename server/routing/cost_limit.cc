#include "routing/cost_limit.h"

#include <algorithm>

namespace wend {

void CutAtCost(const Router& router, double limit, Path& path) {
  Polyline& line = path.line;
  const auto beyond = std::ranges::upper_bound(line.costs, limit * (1 + kCostRounding));
  const auto kept = static_cast<size_t>(beyond - line.costs.begin());
  if (kept == line.points.size()) return;
  const Point next = line.points[kept];
  const bool by_link = std::ranges::count(path.links, kept - 1, &LinkTaken::point_index) > 0;
  line.Resize(kept);
  std::erase_if(path.links, [&](const LinkTaken& link) { return link.point_index + 1 >= kept; });
  path.cost = line.costs.back();
  const std::optional<Spot> last = router.space().Stand(line.points.back());
  if (by_link || !last) return;

  // Ground may vary along the last line, so its end is found by halving. A body that walks in steps
  // ends at the spot that it stands for.
  const auto cost_to = [&](Point point) {
    return path.cost + router.space().Walk(*last, point).cost;
  };
  Point end = last->point;
  for (double within = 0, step = .5; step > 1e-7; step /= 2) {
    const Stride stride = router.space().Walk(*last, Lerp(last->point, next, within + step));
    if (!stride.arrived || cost_to(stride.end.point) > limit * (1 + kCostRounding)) continue;
    within += step;
    end = stride.end.point;
  }
  if (Distance(end, last->point) <= router.space().tolerance()) return;
  path.cost = cost_to(end);
  line.Append(end, path.cost);
}

}  // namespace wend
