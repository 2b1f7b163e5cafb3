#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "geometry/lattice.h"
#include "geometry/point.h"

namespace wend::mesh {

// Bounds on the lattice, edges included. They start empty.
struct Rect {
  Lattice low = {std::numeric_limits<int32_t>::max(), std::numeric_limits<int32_t>::max()};
  Lattice high = {std::numeric_limits<int32_t>::min(), std::numeric_limits<int32_t>::min()};

  static Rect Of(Lattice a, Lattice b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }

  void Include(const Rect& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  void Include(Lattice at) { Include({at, at}); }

  Rect Grown(double margin) const {
    const auto by = static_cast<int32_t>(std::ceil(std::min(margin, 1e9)));
    return {low - Lattice{by, by}, high + Lattice{by, by}};
  }

  bool Overlaps(const Rect& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }

  // From `p`, in lattice units.
  double DistanceTo(Point p) const {
    return Length(
        {std::max({low.x - p.x, p.x - high.x, 0.}), std::max({low.y - p.y, p.y - high.y, 0.})});
  }
};

}  // namespace wend::mesh
