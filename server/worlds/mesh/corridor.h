#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/lattice.h"
#include "worlds/regions.h"

namespace wend::mesh {

// One step of a corridor: a portal, where a rough path crosses it, and the cost beyond it.
struct Crossing {
  Portal portal;
  Lattice at;
  double cost;
};

// Where a line through a corridor bends: on the portal of that crossing.
struct Bend {
  uint32_t crossing;
  Lattice at;
};

// The bends of a cheap line from `start` to `goal` through `corridor`, whose first region costs
// `first_cost`. Where the cost stays the same the line is pulled tight. Where it changes the
// crossing slides towards Snell's law, starting from the rough path or the tight string, whichever
// is cheaper; so the line is never dearer than either.
std::vector<Bend> Straighten(Lattice start, double first_cost, std::span<const Crossing> corridor,
                             Lattice goal);

}  // namespace wend::mesh
