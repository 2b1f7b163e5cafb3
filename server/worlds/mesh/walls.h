#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "geometry/lattice.h"
#include "worlds/mesh/floorplan.h"

namespace wend::mesh {

// Where one wall gives way to the next. Walls run with the free space on their left.
struct Turn {
  Lattice in;
  Lattice out;
  double free_angle;    // Between them, in radians. More than a full turn where floors overlap.
  uint32_t least_face;  // Of those that meet here.
};

// The turn at the start of a region's side, if walls meet there: found by going round that point,
// from region to region, until a wall stops it on each hand.
std::optional<Turn> TurnAt(const Floorplan& plan, uint32_t region, uint32_t side);

// The angle between the walls that meet at a spot, or a full turn if none do.
double FreeAngleAt(const Floorplan& plan, const Spot& spot);

// Shows `visit` each vertex that a straight line from `from` comes to along a wall that it lies on,
// with a region that has that vertex. `region` holds `from`. A wall may stray by `slack` and still
// be straight.
void ForEachVertexAlongWalls(const Floorplan& plan, uint32_t region, Lattice from, double slack,
                             absl::FunctionRef<void(Lattice vertex, uint32_t region)> visit);

// TurnAt for each of a chunk's sides, in order. It goes round each point only once.
std::vector<std::optional<Turn>> TurnsIn(const Floorplan& plan, uint32_t chunk);

}  // namespace wend::mesh
