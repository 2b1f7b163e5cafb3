#pragma once

#include <algorithm>

#include "geometry/point.h"
#include "geometry/zone.h"
#include "worlds/grid/cells.h"

namespace wend {

// How near, in cells, counts as touching.
inline constexpr double kTouch = 1e-4;

// Converts between world units and cell units, in which cell (x, y) covers [x, x+1] by [y, y+1].
struct GridFrame {
  Point origin;
  double cell_size = 1;

  Point ToCells(Point point) const {
    return {(point.x - origin.x) / cell_size, (point.y - origin.y) / cell_size};
  }
  Point ToWorld(Point cells) const {
    return {origin.x + cells.x * cell_size, origin.y + cells.y * cell_size};
  }
  Point CentreOf(Cell cell) const { return ToWorld({cell.x + .5, cell.y + .5}); }

  Zone ToCells(Zone zone) const {
    for (Point& corner : zone.core) corner = ToCells(corner);
    zone.radius /= cell_size;
    return zone;
  }
};

// The row or column that holds a coordinate in cell units, kept within reach of any grid.
inline int CellIndex(double coordinate) {
  constexpr double kFar = 1 << 20;
  const double near = std::clamp(coordinate, -kFar, kFar);
  const int whole = static_cast<int>(near);
  return whole - static_cast<int>(near < whole);
}
inline Cell CellAt(Point cells) { return {CellIndex(cells.x), CellIndex(cells.y)}; }

}  // namespace wend
