#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/point.h"

namespace wend {

// An axis-aligned box, edges included. It starts empty. Its tests are taken from above.
struct Box {
  Point min = {kInfinity, kInfinity, kInfinity};
  Point max = {-kInfinity, -kInfinity, -kInfinity};

  friend bool operator==(const Box&, const Box&) = default;

  bool empty() const { return min.x > max.x; }

  void Include(Point p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)};
  }

  void Include(const Box& other) {
    if (other.empty()) return;
    Include(other.min);
    Include(other.max);
  }

  static Box Spanning(Point a, Point b) {
    Box box = {a, a};
    box.Include(b);
    return box;
  }

  Box Grown(double margin) const {
    return {min - Point{margin, margin}, max + Point{margin, margin}};
  }

  bool Contains(Point p) const { return Overlaps({p, p}); }

  bool Overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }

  // Whether the segment from `a` to `b` touches the box: no side of either parts them.
  bool Meets(Point a, Point b) const {
    const Point step = b - a;
    const Point size = max - min;
    return Overlaps(Spanning(a, b)) &&
           std::abs(Cross(step, min + max - a * 2)) <=
               (std::abs(step.x) * size.y + std::abs(step.y) * size.x) * (1 + 1e-9);
  }

  Point Nearest(Point p) const {
    return {std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y), p.z};
  }
};

}  // namespace wend
