#include "routing/repair/old_bound.h"

#include <algorithm>
#include <optional>

namespace wend {

double OldBound::From(NodeId node, uint32_t number, double least) const {
  const Network& old = index_.network();
  if (number == kNoNode) {
    const std::optional<Spot> spot = now_.SpotOf(node);
    const std::optional<Spot> old_spot = spot ? old.space().Adopt(*spot) : std::nullopt;
    return old_spot ? FromGuest(*old_spot, {}) : 0;
  }
  const double through_nodes = probe_.BoundFromNode(number);
  if (index_.is_metric()) return through_nodes;
  return OrDirect(through_nodes, old.PointOf(node), least, [&] { return old.SpotOf(node); });
}

double OldBound::FromGuest(const Spot& old_spot, std::span<const HubEntry> label) const {
  const double through_nodes =
      label.empty() ? probe_.BoundFromSpot(old_spot) : probe_.BoundFromLabel(label);
  return OrDirect(through_nodes, old_spot.point, 0, [&] { return std::optional(old_spot); });
}

template <typename SpotOf>
double OldBound::OrDirect(double bound, Point point, double least, const SpotOf& spot_of) const {
  const Space& old = index_.network().space();
  for (const Spot& goal : goals_) {
    const double straight = old.Estimate(point, goal.point);
    if (straight >= bound || straight < least) continue;
    const std::optional<Spot> spot = spot_of();
    if (!spot) return 0;
    bound = std::min(bound, old.HopCost(*spot, goal));
  }
  return bound;
}

}  // namespace wend
