#include "routing/network/snapping.h"

#include <algorithm>
#include <cmath>

namespace wend {

NearestSpots FindNearest(const Space& space, Point point, double reach,
                         absl::FunctionRef<bool(const Spot&)> accept) {
  constexpr size_t kMostTies = 32;
  const double tolerance = space.tolerance();
  NearestSpots nearest;
  const auto limit = [&] { return std::min(reach, nearest.distance) + tolerance; };
  space.Survey(point, limit(), [&](const Spot& spot, double distance) {
    if (distance > limit() || !accept(spot)) return limit();
    if (distance < nearest.distance - tolerance) nearest.spots.clear();
    // Two pieces along one wall offer almost the same place, almost as near. That is no tie.
    const double blur = 2 * std::sqrt(tolerance * (distance + tolerance));
    auto* const same = std::ranges::find_if(nearest.spots, [&](const Spot& known) {
      return Distance(known.point, spot.point) <= blur && space.HopCost(known, spot) < kInfinity;
    });
    if (same == nearest.spots.end()) {
      if (nearest.spots.size() < kMostTies) nearest.spots.push_back(spot);
    } else if (distance < nearest.distance) {
      *same = spot;
    }
    nearest.distance = std::min(nearest.distance, distance);
    return limit();
  });
  return nearest;
}

SnappedEnd SnapEnd(const Space& space, Point point, double reach) {
  if (const std::optional<Spot> spot = space.Stand(point)) {
    SnappedEnd end = {{*spot}, false};
    for (const Spot& twin : space.TwinsOf(*spot)) end.spots.push_back(twin);
    return end;
  }
  const auto may_snap = [&](const Spot& spot) { return space.MaySnap(point, spot); };
  return {FindNearest(space, point, reach, may_snap).spots, true};
}

}  // namespace wend
