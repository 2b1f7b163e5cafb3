#include "worlds/mesh/region_costs.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace wend::mesh {

void RegionCosts::AddBorders(Point from, Point to, std::vector<Leg>& legs) const {
  const double tolerance = plan_.surface().frame().tolerance();
  const double length = Distance(from, to);
  // A point as its share of the way, and its distance from the line.
  const auto place = [&](Lattice at) {
    const Point offset = plan_.ToWorld(at) - from;
    return Point{Dot(to - from, offset) / length, Cross(to - from, offset)} * (1 / length);
  };
  for (size_t i = 0, count = legs.size(); i < count; ++i) {
    const Leg leg = legs[i];
    if (In(leg.region) == least_) continue;
    for (const Portal& portal : plan_.RegionAt(leg.region).portals) {
      if (In(portal.beyond) >= In(leg.region)) continue;
      const Point a = place(portal.right);
      const Point b = place(portal.left);
      const Leg beside = {portal.beyond, std::max(leg.enters, std::min(a.x, b.x)),
                          std::min(leg.leaves, std::max(a.x, b.x))};
      const auto close = [&](double share) {
        return std::abs(std::lerp(a.y, b.y, (share - a.x) / (b.x - a.x))) <= tolerance;
      };
      if (beside.enters < beside.leaves && close(beside.enters) && close(beside.leaves)) {
        legs.push_back(beside);
      }
    }
  }
}

void RegionCosts::Settle(Point from, Point to, std::vector<Leg>& legs) const {
  AddBorders(from, to, legs);
  if (!std::ranges::is_sorted(legs, {}, &Leg::enters))
    std::ranges::stable_sort(legs, {}, &Leg::enters);
  thread_local std::vector<Leg> settled;
  settled.clear();
  double reached = 0;
  for (size_t first = 0; first < legs.size();) {
    if (legs[first].leaves <= reached) {
      ++first;
      continue;
    }
    Leg best = {legs[first].region, reached, legs[first].leaves};
    for (const Leg& other : std::span(legs).subspan(first + 1)) {
      if (other.enters >= best.leaves) break;
      if (other.leaves <= reached || In(other.region) >= In(best.region)) continue;
      best = other.enters <= reached ? Leg{other.region, reached, other.leaves}
                                     : Leg{best.region, reached, other.enters};
    }
    settled.push_back(best);
    reached = best.leaves;
  }
  legs.swap(settled);
}

}  // namespace wend::mesh
