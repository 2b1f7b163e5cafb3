#include "worlds/mover.h"

#include <algorithm>

#include "geometry/point.h"

namespace wend {

Mover Mover::OverriddenBy(const Mover& other) const {
  Mover merged = *this;
  if (other.radius) merged.radius = other.radius;
  if (other.four_way) merged.four_way = other.four_way;
  if (!other.avoid_areas.empty()) merged.avoid_areas = other.avoid_areas;
  for (const auto& [name, cost] : other.area_costs) merged.area_costs[name] = cost;
  return merged;
}

AreaCosts CostsOf(const Body& body, const Areas& areas) {
  AreaCosts costs;
  costs.fill(kInfinity);
  for (size_t area = 0; area < areas.size(); ++area) {
    costs[area] = areas[static_cast<AreaId>(area)].cost;
  }
  for (const auto& [area, cost] : body.own_costs) costs[area] = cost;
  return costs;
}

std::pair<double, double> CostRangeIn(const AreaCosts& costs, const AreaSet& used) {
  double least = kInfinity;
  double most = 0;
  for (size_t area = 0, left = used.count(); left > 0; ++area) {
    if (!used[area]) continue;
    --left;
    if (costs[area] == kInfinity) continue;
    least = std::min(least, costs[area]);
    most = std::max(most, costs[area]);
  }
  return most > 0 ? std::pair(least, most) : std::pair(1., 1.);
}

}  // namespace wend
