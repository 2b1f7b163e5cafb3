#include "formats/editors/outline.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace wend {
namespace {

int WithinGrid(double index, int size) {
  return static_cast<int>(std::clamp<double>(index, 0, size));
}

// The cells, of `size` in a line, whose inside the interval overlaps: the first, and one past the
// last.
std::pair<int, int> CellsOverlapped(double a, double b, int size) {
  return {WithinGrid(std::floor(std::min(a, b) + kOnBorder), size),
          WithinGrid(std::ceil(std::max(a, b) - kOnBorder), size)};
}

// Where the segment is at height `y`, or at its end that is nearest to that. It is not level.
double XAtHeight(Point a, Point b, double y) {
  return Lerp(a, b, std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0)).x;
}

}  // namespace

void VisitCrossedCells(Point a, Point b, GridExtent grid, RunVisitor visit) {
  const auto [top, bottom] = CellsOverlapped(a.y, b.y, grid.height);
  for (int y = top; y < bottom; ++y) {
    const auto [begin, end] =
        a.y == b.y ? CellsOverlapped(a.x, b.x, grid.width)
                   : CellsOverlapped(XAtHeight(a, b, y), XAtHeight(a, b, y + 1), grid.width);
    if (begin < end) visit(y, begin, end);
  }
}

bool RunsAlongBorder(Point a, Point b) {
  const auto on_one_border = [](double from, double to) {
    return std::abs(from - std::round(from)) <= kOnBorder &&
           std::abs(to - std::round(from)) <= kOnBorder;
  };
  return on_one_border(a.x, b.x) != on_one_border(a.y, b.y);
}

void VisitEnclosedCells(std::span<const Point> polygon, GridExtent grid, RunVisitor visit) {
  const auto first_centre_from = [](double at, int size) {
    return WithinGrid(std::ceil(at - 0.5), size);
  };
  const auto [low, high] = std::ranges::minmax(polygon, {}, &Point::y);
  const int bottom = first_centre_from(high.y, grid.height);
  std::vector<double> crossings;
  for (int y = first_centre_from(low.y, grid.height); y < bottom; ++y) {
    const double middle = y + 0.5;
    crossings.clear();
    Point a = polygon.back();
    for (const Point b : polygon) {
      if ((a.y <= middle) != (b.y <= middle)) crossings.push_back(XAtHeight(a, b, middle));
      a = b;
    }
    std::ranges::sort(crossings);
    for (size_t i = 0; i + 1 < crossings.size(); i += 2) {
      visit(y, first_centre_from(crossings[i], grid.width),
            first_centre_from(crossings[i + 1], grid.width));
    }
  }
}

}  // namespace wend
