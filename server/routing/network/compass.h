#pragma once

#include <span>

#include "absl/container/inlined_vector.h"
#include "geometry/box.h"
#include "routing/network/network.h"

namespace wend {

// Lower bounds on the cost from a point to the nearest of some goals, from straight lines alone.
class Compass {
 public:
  // `opened` are the boxes of Network::OpenedSince. The arguments must outlive this.
  Compass(const Network& network, std::span<const Spot> goals, std::span<const Box> opened = {});

  // No path costs less.
  double Bound(Point from) const;

  // No path that touches an opened box costs less. Infinite if none is.
  double BoundThroughOpenings(Point from) const;

 private:
  // Some places, merged into one box if they are too many to try each.
  using Places = absl::InlinedVector<Box, 4>;
  static void Merge(Places& places);
  double ToNearest(Point from, const Places& places) const;
  double ToGoals(const Box& from) const;

  // No path that takes a link cheaper than its length costs less, however many it takes.
  double BoundThroughCheapLinks(Point from) const;

  const Space& space_;
  Places goals_;
  Places link_starts_;
  double after_link_start_ = kInfinity;
  std::span<const Box> opened_;
  absl::InlinedVector<double, 8> after_opened_;
};

}  // namespace wend
