#pragma once

#include "geometry/lattice.h"
#include "worlds/grid/grid_space.h"
#include "worlds/regions.h"

namespace wend {

// The corner that juts at a cell's centre from the diagonal direction `wall`, as a node.
inline NodeId CornerNode(Cell cell, Cell wall) {
  return NodeId{(wall.x > 0 ? 1U : 0U) + (wall.y > 0 ? 2U : 0U)} << 32 | NodeOf(cell);
}

inline Cell WallOf(NodeId corner) { return kDiagonals[corner >> 32]; }

inline Corner CornerOf(NodeId node, int lattice_margin) {
  const Cell wall = WallOf(node);
  const Lattice centre = LatticeOf(CellOf(node), kLatticePerCell / 2);
  const Lattice at = centre + Lattice{wall.x, wall.y} * (kLatticePerCell / 2 - lattice_margin);
  const Lattice across = {wall.x, 0};
  const Lattice down = {0, wall.y};
  return wall.x == wall.y ? Corner{at, across, down, node} : Corner{at, down, across, node};
}

}  // namespace wend
