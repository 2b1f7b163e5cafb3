#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "agents/agent.h"
#include "agents/point_grid.h"

namespace wend {

// The agents that can hear, by where they were when this was made, so that a noise costs nothing
// for those that are far from it.
class Listeners {
 public:
  explicit Listeners(std::span<const Agent> agents);

  // The indexes of all that might hear a noise at `point` that carries as far as `reach`.
  std::vector<uint32_t> Near(Point point, double reach) const;

 private:
  std::vector<uint32_t> indexes_;
  std::vector<Point> positions_;
  double longest_range_ = 0;
  PointGrid grid_;
};

}  // namespace wend
