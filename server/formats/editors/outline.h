#pragma once

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "geometry/point.h"

// Which cells of a grid a drawn shape falls on. Cell (x, y) covers [x, x+1] by [y, y+1].
namespace wend {

// Nearer than this to a cell's border, in cells, is on it. Editors round their coordinates.
inline constexpr double kOnBorder = 1e-3;

// Takes the cells of row `y` from `begin` up to, but not including, `end`.
using RunVisitor = absl::FunctionRef<void(int y, int begin, int end)>;

struct GridExtent {
  int width;
  int height;
};

// The cells whose inside the segment passes through. A segment of no length is a point.
void VisitCrossedCells(Point a, Point b, GridExtent grid, RunVisitor visit);

// Whether the segment lies on a line between rows or columns, and so crosses no cell.
bool RunsAlongBorder(Point a, Point b);

// The cells whose centre is in the polygon, convex or not, by the even-odd rule. Together with
// those that its sides cross, they are the cells whose inside it overlaps.
void VisitEnclosedCells(std::span<const Point> polygon, GridExtent grid, RunVisitor visit);

}  // namespace wend
