#include "worlds/mover.h"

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

}  // namespace wend
