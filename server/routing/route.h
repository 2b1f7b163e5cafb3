#pragma once

#include <cstdint>
#include <vector>

#include "geometry/point.h"
#include "routing/path.h"
#include "worlds/space.h"

namespace wend {

// Indexes add up floats, so two sums of one route can differ by this share.
inline constexpr double kCostRounding = 1e-6;

// A way through a network, from a start to one of some goals, as the nodes between them.
struct Route {
  double cost = kInfinity;  // Infinite when there is no way.
  std::vector<NodeId> nodes;
  uint32_t goal = 0;

  bool exists() const { return cost < kInfinity; }

  // Another way beats this one only if it costs less than this: by more than rounding.
  double bar() const { return cost * (1 - kCostRounding); }

  // Whether following it at this price is no dearer than it was, but for rounding.
  bool Allows(double price) const { return price <= cost * (1 + kCostRounding); }

  void Reset() {
    cost = kInfinity;
    nodes.clear();
    goal = 0;
  }
};

// A question with one start and one goal, and its answer.
struct Trip {
  Spot start;
  Spot goal;
  Route route;
  Source source = Source::kEnds;
};

// How many trips are solved side by side.
inline constexpr size_t kConvoy = 16;

}  // namespace wend
