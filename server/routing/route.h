#pragma once

#include <cstdint>
#include <vector>

#include "geometry/point.h"
#include "worlds/space.h"

namespace wend {

// A way through a network, from a start to one of some goals, as the nodes between them.
struct Route {
  double cost = kInfinity;  // Infinite when there is no way.
  std::vector<NodeId> nodes;
  uint32_t goal = 0;

  bool exists() const { return cost < kInfinity; }

  void Reset() {
    cost = kInfinity;
    nodes.clear();
    goal = 0;
  }
};

// Indexes add up floats, so two sums of one route can differ by this share.
inline constexpr double kCostRounding = 1e-6;

}  // namespace wend
