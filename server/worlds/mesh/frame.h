#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/box.h"
#include "geometry/lattice.h"
#include "geometry/lattice_box.h"
#include "geometry/point.h"

namespace wend::mesh {

// A direction or a position in lattice units, for arithmetic that need not be exact.
inline Point AsPoint(Lattice a) { return {static_cast<double>(a.x), static_cast<double>(a.y)}; }

// The nearest point of the lattice to `a`, which is in lattice units.
inline Lattice Rounded(Point a) {
  static constexpr double kLast = 1 << 30;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative.
  const auto round = [](double v) { return static_cast<int32_t>(std::clamp(v, 0., kLast) + 0.5); };
  return {round(a.x), round(a.y)};
}

// Lays the lattice over a mesh. The mesh takes the middle quarter of each axis at most, which
// leaves room for what overhangs it. The unit is a power of two, so floats mostly convert exactly.
class Frame {
 public:
  // Each step of `coarseness` doubles the unit.
  Frame(const Box& bounds, int coarseness) {
    const Point size = bounds.max - bounds.min;
    unit_ = std::ldexp(1., std::ilogb(std::max({size.x, size.y, 1e-9})) - 27 + coarseness);
    scale_ = 1 / unit_;
    const Point middle = Lerp(bounds.min, bounds.max, 0.5) * scale_;
    origin_ = Point{std::round(middle.x) - (1 << 29), std::round(middle.y) - (1 << 29)} * unit_;
    const double farthest =
        std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y, 1e-9});
    tolerance_ = std::max(4 * std::ldexp(1., std::ilogb(farthest) - 23), 16 * unit_);
  }

  double unit() const { return unit_; }
  // Four float steps at the mesh's farthest coordinate, in world units.
  double tolerance() const { return tolerance_; }

  Point ToWorld(Lattice at) const { return origin_ + AsPoint(at) * unit_; }
  Box ToWorld(const LatticeBox& box) const { return {ToWorld(box.low), ToWorld(box.high)}; }
  LatticeBox ToLattice(const Box& box) const { return {ToLattice(box.min), ToLattice(box.max)}; }
  Lattice ToLattice(Point point) const { return Rounded(ToUnits(point)); }
  Point ToUnits(Point point) const { return (point - origin_) * scale_; }
  double ToUnits(double length) const { return length * scale_; }

  // What is within the tolerance of `at`.
  LatticeBox Around(Lattice at) const { return LatticeBox{at, at}.Grown(ToUnits(tolerance_)); }

  // All of the lattice.
  Box Window() const { return ToWorld(LatticeBox{{0, 0}, {1 << 30, 1 << 30}}); }

 private:
  Point origin_;
  double unit_;
  double scale_;
  double tolerance_;
};

}  // namespace wend::mesh
