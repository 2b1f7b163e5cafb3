#pragma once

#include "absl/functional/function_ref.h"
#include "geometry/box.h"
#include "geometry/point.h"
#include "worlds/space.h"

namespace wend {

// A square lattice, seen from above.
struct SampleLattice {
  Point origin;
  Point axis;  // Of length 1.
  double pitch = 1;
};

// Shows `visit` points of `space` within `bounds`, on the island of `home`: those of the lattice,
// the corners of pieces, and others along walls, since a corridor that a body just fits has no
// inside. Where the lattice would give more than a few hundred thousand, a coarser one is used.
void SampleGround(const Space& space, const Spot& home, const Box& bounds, SampleLattice lattice,
                  absl::FunctionRef<void(Point)> visit);

}  // namespace wend
