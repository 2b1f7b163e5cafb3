#include "worlds/picture.h"

#include <algorithm>
#include <cmath>

namespace wend {
namespace {

// Rounds up, but not for what is only a float's rounding error above a whole number.
double WholeStepsIn(double length, double step) {
  return std::max(std::ceil(length / step - 1e-3), 1.0);
}

Picture BlankPicture(const World& world, const Box& window, int max_columns, int max_rows) {
  const Box bounds = world.bounds();
  if (!bounds.Overlaps(window)) return {};
  Picture picture = {.origin = bounds.Nearest(window.min)};
  picture.origin.z = 0;
  const bool grid = world.kind() == WorldKind::kGrid;
  const double cell = 2 * world.default_radius();
  if (grid) {
    const Point cells = (picture.origin - bounds.min) * (1 / cell);
    picture.origin = bounds.min + Point{std::floor(cells.x), std::floor(cells.y)} * cell;
  }
  const Point size = bounds.Nearest(window.max) - picture.origin;
  picture.step = std::max({size.x / max_columns, size.y / max_rows, 1e-6});
  if (grid) picture.step = WholeStepsIn(picture.step, cell) * cell;
  picture.columns = std::min(static_cast<int>(WholeStepsIn(size.x, picture.step)), max_columns);
  picture.rows = std::min(static_cast<int>(WholeStepsIn(size.y, picture.step)), max_rows);
  picture.pixels.assign(static_cast<size_t>(picture.columns) * picture.rows, kWall);
  return picture;
}

}  // namespace

Picture TakePicture(const World& world, const Box& window, int max_columns, int max_rows,
                    Job& job) {
  Picture picture = BlankPicture(world, window, max_columns, max_rows);
  // The middle of an even number of cells is a corner, where any of four would answer.
  const Point nudge = Point{1, 1} * (world.default_radius() / 2);
  for (int row = 0; row < picture.rows && job.Continue(); ++row) {
    for (int column = 0; column < picture.columns; ++column) {
      picture.pixels[row * picture.columns + column] =
          world.AreaUnder(picture.CentreOf(column, row) + nudge).value_or(kWall);
    }
  }
  return picture;
}

}  // namespace wend
