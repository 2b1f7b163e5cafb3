#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>

namespace wend {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr float kFloatInfinity = std::numeric_limits<float>::infinity();

// A position or a direction in world units. Inside the engine z is always up, and "from above"
// means in x and y alone.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Point&, const Point&) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point operator*(Point a, double k) { return {a.x * k, a.y * k, a.z * k}; }
};

inline bool IsFinite(Point p) {
  return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z);
}

// An order of points, as a page is read: by y, then x, then z.
inline bool ComesBefore(Point a, Point b) {
  return std::tie(a.y, a.x, a.z) < std::tie(b.y, b.x, b.z);
}

// The point a `share` of the way from `a` to `b`.
inline Point Lerp(Point a, Point b, double share) { return a + (b - a) * share; }

// These four are taken from above. Cross is positive when `b` points to the left of `a`.
inline double Dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double Cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double Length(Point a) { return std::sqrt(Dot(a, a)); }
inline double Distance(Point a, Point b) { return Length(b - a); }

inline double Distance3d(Point a, Point b) {
  const Point step = b - a;
  return std::sqrt(Dot(step, step) + step.z * step.z);
}

// The point of the segment from `a` to `b` that is nearest to `p` from above.
inline Point NearestOnSegment(Point p, Point a, Point b) {
  const double along = Dot(p - a, b - a);
  const double whole = Dot(b - a, b - a);
  return along <= 0 ? a : along >= whole ? b : Lerp(a, b, along / whole);
}

// The share of the way from `a` to `b` at which it is nearest to `p`, in three dimensions.
inline double ShareNearest(Point p, Point a, Point b) {
  const auto dot = [](Point one, Point other) { return Dot(one, other) + one.z * other.z; };
  const double whole = dot(b - a, b - a);
  return whole > 0 ? std::clamp(dot(p - a, b - a) / whole, 0., 1.) : 0;
}

// There must be a point.
inline Point Centroid(std::span<const Point> points) {
  Point sum;
  for (const Point point : points) sum = sum + point;
  return sum * (1 / static_cast<double>(points.size()));
}

}  // namespace wend
