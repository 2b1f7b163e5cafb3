#include "agents/leeway.h"

#include <algorithm>

#include "geometry/angle.h"

namespace wend {

Point Leeway::Nearest(Point wanted) const {
  constexpr double kParallel = 1e-9;
  Point best = wanted;
  for (size_t i = 0; i < limits_.size(); ++i) {
    const auto [normal, room] = limits_[i];
    if (Dot(best, normal) <= room) continue;
    const Point foot = normal * room;
    const Point along = Perpendicular(normal);
    double low = -kInfinity;
    double high = kInfinity;
    for (size_t earlier = 0; earlier < i; ++earlier) {
      const double rate = Dot(along, limits_[earlier].normal);
      const double slack = limits_[earlier].room - Dot(foot, limits_[earlier].normal);
      if (rate > kParallel) high = std::min(high, slack / rate);
      if (rate < -kParallel) low = std::max(low, slack / rate);
    }
    // Only rounding can leave no stretch, and then standing still is all that there is.
    if (low > high) return {};
    best = foot + along * std::clamp(Dot(wanted, along), low, high);
  }
  return best;
}

}  // namespace wend
