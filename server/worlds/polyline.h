#pragma once

#include <algorithm>
#include <vector>

#include "geometry/point.h"

namespace wend {

// Whether `point` lies within `tolerance` of the way from `from` to a different `to`, from above.
inline bool IsOnTheWay(Point from, Point point, Point to, double tolerance) {
  const Point in = point - from;
  const Point whole = to - from;
  const double aside = Cross(in, whole);
  const double limit = tolerance * tolerance * Dot(whole, whole);
  if (aside * aside > limit) return false;
  const double beyond = std::max({-Dot(in, whole), Dot(in - whole, whole), 0.});
  return beyond * beyond <= limit && limit > 0;
}

// A path being drawn. costs[i] is the cost from the start up to points[i].
struct Polyline {
  std::vector<Point> points;
  std::vector<double> costs;

  void Append(Point point, double cost) {
    points.push_back(point);
    costs.push_back(cost);
  }

  // The same, but first drops the last point if it lies within `tolerance` of the way to `point`
  // from above. The point at `first` stays, and `point` is left out if it is that one again.
  void Extend(size_t first, Point point, double cost, double tolerance) {
    const size_t size = points.size();
    if (size > first + 1) {
      if (IsOnTheWay(points[size - 2], points[size - 1], point, tolerance)) {
        points.back() = point;
        costs.back() = cost;
        return;
      }
    } else if (points.back() == point) {
      return;
    }
    Append(point, cost);
  }

  // Sets the costs from the point at `first` on, where length seen from above costs `rate`.
  void CostByLength(size_t first, double cost, double rate) {
    costs[first] = cost;
    for (size_t i = first + 1; i < points.size(); ++i) {
      costs[i] = cost += rate * Distance(points[i - 1], points[i]);
    }
  }

  void Resize(size_t size) {
    points.resize(size);
    costs.resize(size);
  }
};

}  // namespace wend
