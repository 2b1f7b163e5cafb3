#pragma once

#include <optional>
#include <span>

#include "routing/index/index.h"
#include "routing/network/network.h"

namespace wend {

// What the cheapest way to some goals cost in an index's network, from places of a later one.
class OldBound {
 public:
  // A spot that serves as a goal, at a further cost.
  struct Waypoint {
    Box view;  // Bounds on the spots from which a single hop leads to it.
    Spot spot;
    double after;
  };

  // `probe` must be aimed at `goals` and `waypoints`, which are the index's own spots. The
  // arguments must outlive this.
  OldBound(const Network& now, IndexProbe& probe, std::span<const Spot> goals,
           std::span<const Waypoint> waypoints = {})
      : now_(now), index_(probe.index()), probe_(probe), goals_(goals), waypoints_(waypoints) {}

  // Nothing for a place that was not in the old network.
  std::optional<double> From(NodeId node) const;

  // For one of the index's own nodes. The caller may know that the answer is at least `least`,
  // which saves looking for direct hops that cannot be there.
  double FromNumber(uint32_t number, double least = 0) const;

  // From a spot of the old network, whose label may be at hand.
  double FromSpot(const Spot& old_spot, std::span<const HubEntry> label = {}) const;

 private:
  // Lowers `bound` to the cheapest way that starts with a single hop to a goal or a waypoint.
  template <typename SpotOf>
  double OrDirect(double bound, Point point, double least, const SpotOf& spot_of) const;

  const Network& now_;
  const Index& index_;
  IndexProbe& probe_;
  std::span<const Spot> goals_;
  std::span<const Waypoint> waypoints_;
};

}  // namespace wend
