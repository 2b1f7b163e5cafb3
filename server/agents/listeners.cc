#include "agents/listeners.h"

#include <algorithm>

#include "routing/route.h"

namespace wend {

Listeners::Listeners(std::span<const Agent> agents) {
  double ranges = 0;
  for (uint32_t i = 0; i < agents.size(); ++i) {
    const double range = agents[i].traits.hearing_range;
    if (range == 0) continue;
    indexes_.push_back(i);
    positions_.push_back(agents[i].walker.position());
    ranges += range;
    longest_range_ = std::max(longest_range_, range);
  }
  grid_.Build(positions_, ranges > 0 ? ranges / static_cast<double>(indexes_.size()) : 1);
}

std::vector<uint32_t> Listeners::Near(Point point, double reach) const {
  reach = std::min(reach, longest_range_) * (1 + kCostRounding);
  std::vector<uint32_t> near;
  grid_.ForRunsNear(point, reach, [&](uint32_t begin, uint32_t end) {
    for (const uint32_t i : grid_.order().subspan(begin, end - begin)) {
      if (Distance(point, positions_[i]) <= reach) near.push_back(indexes_[i]);
    }
  });
  return near;
}

}  // namespace wend
