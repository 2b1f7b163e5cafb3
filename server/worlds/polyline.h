#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "geometry/point.h"

namespace wend {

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
      const Point in = points[size - 1] - points[size - 2];
      const Point whole = point - points[size - 2];
      const double aside = Cross(in, whole);
      const double limit = tolerance * tolerance * Dot(whole, whole);
      const double beyond = std::max({-Dot(in, whole), Dot(in - whole, whole), 0.});
      if (std::max(aside * aside, beyond * beyond) <= limit && limit > 0) {
        points.back() = point;
        costs.back() = cost;
        return;
      }
    } else if (points.back() == point) {
      return;
    }
    Append(point, cost);
  }

  void Resize(size_t size) {
    points.resize(size);
    costs.resize(size);
  }
};

}  // namespace wend
