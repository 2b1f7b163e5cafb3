#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "geometry/box.h"
#include "worlds/space.h"

namespace wend {

// A box round ground that has opened, and bounds on the ways through it.
struct Breach {
  Box box;
  std::vector<Spot> mouths;  // On its edge, which is old ground.
  float slack = 0;           // A path may pass this far from one.
  // A bound for each two mouths, which is infinite only if they are not joined within the box. If
  // there is slack, it also holds for paths that leave the box between them.
  std::vector<float> crossings;

  // Then it has no mouths, and stands for the nodes there, whose hops have changed.
  bool is_point() const { return box.min.x == box.max.x && box.min.y == box.max.y; }

  std::span<const float> CrossingsTo(size_t mouth) const {
    return std::span(crossings).subspan(mouth * mouths.size(), mouths.size());
  }
};

// No path from one point to the other costs less.
using StraightBound = absl::FunctionRef<double(Point from, Point to)>;

// Breaches that hold `boxes` and do not overlap. `ground` is the new space with no obstacles.
// Nothing, if it cannot list the mouths or they are more than `most_mouths`.
std::optional<std::vector<Breach>> FindBreaches(std::span<const Box> boxes, const Space& ground,
                                                StraightBound straight, size_t most_mouths);

}  // namespace wend
