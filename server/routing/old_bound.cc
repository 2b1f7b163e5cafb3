#include "routing/old_bound.h"

#include <algorithm>
#include <optional>

namespace wend {

double OldBound::From(NodeId node, uint32_t number, double least) const {
  if (number != kNoNode && index_.graph().is_metric()) return probe_.BoundFromNode(number);
  const Network& old = index_.network();
  const auto old_spot = [&] {
    if (number != kNoNode) return old.SpotOf(node);
    const std::optional<Spot> spot = now_.SpotOf(node);
    return spot ? old.space().Adopt(*spot) : std::nullopt;
  };
  std::optional<Spot> spot;
  if (number == kNoNode && !(spot = old_spot())) return 0;
  double bound = spot ? probe_.BoundFromSpot(*spot) : probe_.BoundFromNode(number);
  const Point point = spot ? spot->point : old.PointOf(node);
  for (const Spot& goal : goals_) {
    const double straight = old.space().Estimate(point, goal.point);
    if (straight >= bound || straight < least) continue;
    if (!spot && !(spot = old_spot())) return 0;
    bound = std::min(bound, old.space().HopCost(*spot, goal));
  }
  return bound;
}

}  // namespace wend
