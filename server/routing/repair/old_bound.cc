#include "routing/repair/old_bound.h"

#include <algorithm>

namespace wend {

std::optional<double> OldBound::From(NodeId node) const {
  const uint32_t number = index_.graph().numbering.NumberOf(node);
  if (number != kNoNode) return FromNumber(number);
  const std::optional<Spot> spot = now_.SpotOf(node);
  const std::optional<Spot> old_spot = spot ? index_.network().space().Adopt(*spot) : std::nullopt;
  return old_spot ? std::optional(FromSpot(*old_spot)) : std::nullopt;
}

double OldBound::FromNumber(uint32_t number, double least) const {
  const double through_nodes = probe_.BoundFromNode(number);
  if (index_.is_metric()) return through_nodes;
  const Network& old = index_.network();
  const NodeId node = index_.graph().numbering.NodeAt(number);
  return OrDirect(through_nodes, old.PointOf(node), least, [&] { return old.SpotOf(node); });
}

double OldBound::FromSpot(const Spot& old_spot, std::span<const HubEntry> label) const {
  const double through_nodes =
      label.empty() ? probe_.BoundFromSpot(old_spot) : probe_.BoundFromLabel(label);
  return OrDirect(through_nodes, old_spot.point, 0, [&] { return std::optional(old_spot); });
}

template <typename SpotOf>
double OldBound::OrDirect(double bound, Point point, double least, const SpotOf& spot_of) const {
  const Space& old = index_.network().space();
  const auto lower_by = [&](const Spot& end, double after) {
    const double straight = old.Estimate(point, end.point) + after;
    if (straight >= bound || straight < least) return;
    const std::optional<Spot> spot = spot_of();
    bound = std::min(bound, spot ? old.HopCost(*spot, end) + after : 0);
  };
  for (const Spot& goal : goals_) lower_by(goal, 0);
  for (const auto& [view, spot, after] : waypoints_) {
    if (view.Contains(point)) lower_by(spot, after);
  }
  return bound;
}

}  // namespace wend
