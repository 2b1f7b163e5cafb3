#pragma once

#include <optional>
#include <span>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "geometry/box.h"
#include "geometry/point.h"

namespace wend {

// A convex shape: all that lies within `radius` of a convex polygon as seen from above, between two
// heights. Boxes, circles and polygons are all zones. Only grids ignore the heights.
struct Zone {
  // A stretch of a segment, as shares of its length.
  struct Stretch {
    double enters;
    double leaves;
  };

  absl::InlinedVector<Point, 4> core;  // Anticlockwise, and never empty.
  double radius = 0;
  double bottom = -kInfinity;
  double top = kInfinity;

  // These check what a caller sent, and return INVALID_ARGUMENT with the cause.
  static absl::StatusOr<Zone> FromBox(const Box& box);
  static absl::StatusOr<Zone> FromCircle(Point centre, double radius);
  static absl::StatusOr<Zone> FromPolygon(std::span<const Point> corners);  // Either way round.

  // The same as FromBox, for a box that is known to be sound.
  static Zone Around(const Box& box);

  friend bool operator==(const Zone&, const Zone&) = default;

  Box Bounds() const;

  // The point of the zone that is nearest to `p` from above, at the height of `p`.
  Point Nearest(Point p) const;

  // The part of the segment from `a` to `b` that is in the zone from above, edge included.
  std::optional<Stretch> Clip(Point a, Point b) const;
};

// Whether the segment meets `zone`, heights included.
bool Pierces(Point from, Point to, const Zone& zone);

}  // namespace wend
