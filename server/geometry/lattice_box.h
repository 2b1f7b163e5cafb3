#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "geometry/lattice.h"
#include "geometry/point.h"

namespace wend {

// A box with whole coordinates, edges included. It starts empty.
struct LatticeBox {
  Lattice low = {std::numeric_limits<int32_t>::max(), std::numeric_limits<int32_t>::max()};
  Lattice high = {std::numeric_limits<int32_t>::min(), std::numeric_limits<int32_t>::min()};

  friend bool operator==(const LatticeBox&, const LatticeBox&) = default;

  bool empty() const { return low.x > high.x || low.y > high.y; }

  static LatticeBox Spanning(Lattice a, Lattice b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }

  void Include(const LatticeBox& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  void Include(Lattice at) { Include({at, at}); }

  LatticeBox Grown(double margin) const {
    const auto by = static_cast<int32_t>(std::ceil(std::min(margin, 1e9)));
    return {low - Lattice{by, by}, high + Lattice{by, by}};
  }

  bool Overlaps(const LatticeBox& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }

  LatticeBox Intersection(const LatticeBox& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }

  // From `p`, in lattice units.
  double DistanceTo(Point p) const {
    return Length(
        {std::max({low.x - p.x, p.x - high.x, 0.}), std::max({low.y - p.y, p.y - high.y, 0.})});
  }
};

}  // namespace wend
