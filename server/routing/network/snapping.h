#pragma once

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "geometry/point.h"
#include "worlds/space.h"

namespace wend {

using Spots = absl::InlinedVector<Spot, 2>;

// The spots that are nearest to a point, all equally so.
struct NearestSpots {
  Spots spots;
  double distance = kInfinity;
};

// Of the spots within `reach` of `point`, the nearest that `accept` takes.
NearestSpots FindNearest(const Space& space, Point point, double reach,
                         absl::FunctionRef<bool(const Spot&)> accept);

// Where an end of a path may be: where it is, if the body fits there, or else the nearest places
// within `reach` that it may move to.
struct SnappedEnd {
  Spots spots;  // Empty if the end is blocked.
  bool moved = false;
};
SnappedEnd SnapEnd(const Space& space, Point point, double reach);

// Whether an end at `point` need not move and has but one spot, which it then sets.
inline bool StandsAlone(const Space& space, Point point, Spot& spot) {
  const std::optional<Spot> stood = space.Stand(point);
  if (stood) spot = *stood;
  return stood && space.TwinsOf(spot).empty();
}

}  // namespace wend
