#pragma once

#include <cstdint>
#include <optional>

#include "routing/path.h"
#include "routing/router.h"

// Small questions about the ground, for every kind of world. Points must be finite, and distances
// must not be negative. An unset snap distance is the world's default.
namespace wend {

struct Probe {
  Outcome outcome = Outcome::kStartBlocked;
  Point point;
  bool moved = false;  // The body did not fit where the question put it.
  double cost = 0;
};

// The nearest place where the body can stand.
Probe FindStanding(const Router& router, Point point, std::optional<double> snap_distance);

// The ground straight over or under `point`. The router's body is a point.
Probe FindGround(const Router& router, Point point);

// Where the body stops if it walks straight at `goal`: kPartial if that is short of it, or on
// another floor.
Probe WalkStraight(const Router& router, Point start, Point goal,
                   std::optional<double> snap_distance);

// A place that the body can reach, within `range` of where it starts in a straight line. Places are
// evenly spread as seen from above, unless they fill only a sliver of the range.
Probe FindRandomPoint(const Router& router, Point start, double range, uint64_t seed,
                      std::optional<double> snap_distance);

}  // namespace wend
