#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "geometry/lattice_box.h"

namespace wend::mesh {

// An order of `boxes` in which each aligned run of a power of two lies close together.
std::vector<uint32_t> SpatialOrder(std::span<const LatticeBox> boxes);

// A packed R-tree over rectangles that never change. Items are their places in the list.
class BoxTree {
 public:
  BoxTree() = default;
  // It is quick if `boxes` are in SpatialOrder.
  explicit BoxTree(std::span<const LatticeBox> boxes);

  // Calls visit(item) for each that overlaps `query`, in order.
  template <typename Visit>
  void ForEachOverlap(const LatticeBox& query, const Visit& visit) const {
    if (!levels_.empty()) Overlaps(levels_.size() - 1, 0, query, visit);
  }

  // Calls visit(item) for each within `reach` of `p`, near ones early. It returns the new reach.
  template <typename Visit>
  void ForEachNear(Point p, double reach, const Visit& visit) const {
    if (!levels_.empty()) Near(levels_.size() - 1, 0, p, reach, visit);
  }

 private:
  static constexpr uint32_t kFanOut = 8;

  // In columns, so that the compiler tests all children at once.
  struct Node {
    std::array<int32_t, kFanOut> low_x, low_y, high_x, high_y;

    LatticeBox Child(uint32_t i) const { return {{low_x[i], low_y[i]}, {high_x[i], high_y[i]}}; }

    uint32_t Overlapping(const LatticeBox& q) const {
      static constexpr std::array<int32_t, kFanOut> kBits = {1, 2, 4, 8, 16, 32, 64, 128};
      int32_t mask = 0;
#pragma GCC unroll 1  // Unrolled first, it would not be vectorised.
      for (uint32_t i = 0; i < kFanOut; ++i) {
        const auto apart =
            static_cast<int32_t>(low_x[i] > q.high.x) | static_cast<int32_t>(low_y[i] > q.high.y) |
            static_cast<int32_t>(q.low.x > high_x[i]) | static_cast<int32_t>(q.low.y > high_y[i]);
        mask |= (apart - 1) & kBits[i];
      }
      return mask;
    }
  };

  template <typename Visit>
  void Overlaps(size_t level, uint32_t node, const LatticeBox& query, const Visit& visit) const {
    for (uint32_t mask = levels_[level][node].Overlapping(query); mask != 0; mask &= mask - 1) {
      const uint32_t child = node * kFanOut + std::countr_zero(mask);
      if (level == 0) {
        visit(child);
      } else {
        Overlaps(level - 1, child, query, visit);
      }
    }
  }

  template <typename Visit>
  void Near(size_t level, uint32_t node, Point p, double& reach, const Visit& visit) const {
    std::array<double, kFanOut> distances;
    for (uint32_t i = 0; i < kFanOut; ++i) {
      const LatticeBox box = levels_[level][node].Child(i);
      distances[i] = box.low.x <= box.high.x ? box.DistanceTo(p) : kInfinity;
    }
    for (;;) {
      const auto nearest = std::ranges::min_element(distances);
      if (*nearest > reach || std::exchange(*nearest, kInfinity) == kInfinity) return;
      const uint32_t child = node * kFanOut + (nearest - distances.begin());
      if (level == 0) {
        reach = visit(child);
      } else {
        Near(level - 1, child, p, reach, visit);
      }
    }
  }

  std::vector<std::vector<Node>> levels_;  // From the leaves up.
};

}  // namespace wend::mesh
