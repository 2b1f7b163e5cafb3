#pragma once

#include <span>

#include "routing/index/index.h"
#include "routing/network/network.h"

namespace wend {

// What the cheapest way to some goals cost in an index's network, from places of a later one.
class OldBound {
 public:
  // `probe` must be aimed at `goals`, which are the index's own spots. The arguments must outlive
  // this.
  OldBound(const Network& now, const Index& index, IndexProbe& probe, std::span<const Spot> goals)
      : now_(now), index_(index), probe_(probe), goals_(goals) {}

  // `number` is the index's for `node`, or kNoNode. The caller may know that the answer is at least
  // `least`, which saves looking for direct hops that cannot be there. Zero for a place that was
  // not in the old network.
  double From(NodeId node, uint32_t number, double least = 0) const;

  // From a spot of the old network, whose label may be at hand.
  double FromGuest(const Spot& old_spot, std::span<const HubEntry> label) const;

 private:
  // Lowers `bound` to the cheapest single hop from a place to a goal.
  template <typename SpotOf>
  double OrDirect(double bound, Point point, double least, const SpotOf& spot_of) const;

  const Network& now_;
  const Index& index_;
  IndexProbe& probe_;
  std::span<const Spot> goals_;
};

}  // namespace wend
