#pragma once

#include "absl/container/inlined_vector.h"
#include "geometry/point.h"

namespace wend {

// The moves that an agent may make in one step, seen from above: a convex set that always holds
// standing still, and so any part of a move that it holds.
class Leeway {
 public:
  // Forbids going further than `room`, which is not negative, along `normal`, of length 1.
  void Limit(Point normal, double room) { limits_.push_back({normal, room}); }

  // The allowed move that is nearest to `wanted`. It is no longer than `wanted`.
  //
  // Limits are taken one at a time: if the best move so far breaks the next, the new best lies on
  // that limit's line, within the stretch that the earlier ones leave (Seidel's method).
  Point Nearest(Point wanted) const;

 private:
  struct HalfPlane {
    Point normal;
    double room;
  };

  absl::InlinedVector<HalfPlane, 16> limits_;
};

}  // namespace wend
