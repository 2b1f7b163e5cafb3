#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "geometry/lattice_box.h"
#include "worlds/mesh/polygon.h"
#include "worlds/mesh/surface.h"

namespace wend::mesh {

// The half-plane on the left of a directed line: where Cross(heading, p) >= offset.
struct HalfPlane {
  Lattice heading;
  int64_t offset;

  static HalfPlane LeftOf(Lattice from, Lattice to) { return {to - from, Cross(to - from, from)}; }

  // Positive inside, in proportion to the distance from the line.
  int64_t Depth(Lattice p) const { return Cross(heading, p) - offset; }
};

// A convex shape to cut from a face, and what to put there.
struct Stencil {
  absl::InlinedVector<HalfPlane, 4> sides;
  LatticeBox bounds;
  AreaId area = kWall;

  // `outline` is convex and anticlockwise.
  static Stencil Inside(std::span<const Lattice> outline, AreaId area);

  // Whether it meets the segment from `a` to `b`, or comes within rounding of it.
  bool Touches(Lattice a, Lattice b) const;
  // False if all of the face lies outside one of its sides.
  bool MayOverlap(const Surface& surface, uint32_t face) const;
};

// A convex part of a face, with one area.
struct Fragment {
  // Runs anticlockwise, from `from` to the next edge's start.
  struct Edge {
    Lattice from;
    Lattice heading;
    // Which line it lies on: the `run` of an edge of the face, or from kFirstCut up a cut through
    // the face, whose other side has the number that differs in the lowest bit.
    uint32_t line;
  };
  static constexpr uint32_t kFirstCut = uint32_t{1} << 31;

  absl::InlinedVector<Edge, 4> edges;
  uint32_t face;
  AreaId area;
};

// Appends the fragments that `stencils` make of `face`, less those whose area is `blocked`. Where
// stencils overlap the first one counts.
//
// This is a binary space partition with exact predicates (Bernstein and Fussell, 2009): a corner is
// held as the two lines that meet there, and rounded only on the way out. So shapes that are flush
// leave no crack, and fragments on either side of a line agree on the order of the corners along
// it.
void Carve(const Surface& surface, uint32_t face, std::span<const Stencil* const> stencils,
           const AreaSet& blocked, std::vector<Fragment>& fragments);

// Those of `stencils` that count anywhere on `face`, in no order, and some more than once.
std::vector<const Stencil*> StencilsThatShow(const Surface& surface, uint32_t face,
                                             std::span<const Stencil* const> stencils);

}  // namespace wend::mesh
