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

void SampleCells(const World& world, Job& job, Picture& picture) {
  // The middle of an even number of cells is a corner, where any of four would answer.
  const Point nudge = Point{1, 1} * (world.default_radius() / 2);
  for (int row = 0; row < picture.rows && job.Continue(); ++row) {
    for (int column = 0; column < picture.columns; ++column) {
      picture.pixels[row * picture.columns + column] =
          world.AreaUnder(picture.CentreOf(column, row) + nudge).value_or(kWall);
    }
  }
}

// The pixels, of `count` in a line, whose centres lie between two distances from its start.
std::pair<int, int> PixelsBetween(double from, double to, double step, int count) {
  return {static_cast<int>(std::clamp<double>(std::ceil(from / step - 0.5), 0, count)),
          static_cast<int>(std::clamp<double>(std::floor(to / step + 0.5), 0, count))};
}

// Where the outline of a convex piece crosses the line at `y`: the ends with the least and most x.
std::pair<Point, Point> ChordAt(const Zone& piece, double y) {
  std::pair<Point, Point> chord = {{kInfinity}, {-kInfinity}};
  Point a = piece.core.back();
  for (const Point b : piece.core) {
    if ((a.y <= y) != (b.y <= y)) {
      const Point crossing = Lerp(a, b, (y - a.y) / (b.y - a.y));
      if (crossing.x < chord.first.x) chord.first = crossing;
      if (crossing.x > chord.second.x) chord.second = crossing;
    }
    a = b;
  }
  return chord;
}

// Scan conversion with a depth buffer, so that the highest floor in the window shows.
void FillFloors(const World& world, const Space& space, const Box& window, Job& job,
                Picture& picture) {
  std::vector<Zone> pieces;
  space.Pieces(window, pieces);
  std::vector<float> heights(picture.pixels.size(), -kFloatInfinity);
  for (const Zone& piece : pieces) {
    const Box box = piece.Bounds();
    const auto [top, bottom] = PixelsBetween(
        box.min.y - picture.origin.y, box.max.y - picture.origin.y, picture.step, picture.rows);
    for (int row = top; row < bottom && job.Continue(); ++row) {
      const auto [west, east] = ChordAt(piece, picture.CentreOf(0, row).y);
      if (west.x >= east.x) continue;
      const auto [left, right] = PixelsBetween(west.x - picture.origin.x, east.x - picture.origin.x,
                                               picture.step, picture.columns);
      for (int column = left; column < right; ++column) {
        const Point at =
            Lerp(west, east, (picture.CentreOf(column, row).x - west.x) / (east.x - west.x));
        const int pixel = row * picture.columns + column;
        if (at.z < window.min.z - space.tolerance() || at.z > window.max.z + space.tolerance() ||
            at.z < heights[pixel])
          continue;
        heights[pixel] = static_cast<float>(at.z);
        picture.pixels[pixel] = world.AreaUnder(at).value_or(kGround);
      }
    }
  }
}

void TraceLine(Point from, Point to, AreaId area, Picture& picture) {
  const Point size = Point{1.0 * picture.columns, 1.0 * picture.rows} * picture.step;
  const auto inside = Zone::Around({picture.origin, picture.origin + size}).Clip(from, to);
  if (!inside) return;
  const Point first = (Lerp(from, to, inside->enters) - picture.origin) * (1 / picture.step);
  const Point last = (Lerp(from, to, inside->leaves) - picture.origin) * (1 / picture.step);
  const int dots = static_cast<int>(Distance(first, last)) + 1;
  for (int dot = 0; dot <= dots; ++dot) {
    const Point at = Lerp(first, last, 1.0 * dot / dots);
    picture.pixels[std::clamp(static_cast<int>(at.y), 0, picture.rows - 1) * picture.columns +
                   std::clamp(static_cast<int>(at.x), 0, picture.columns - 1)] = area;
  }
}

void TraceEdges(const World& world, const Space& space, Job& job, Picture& picture) {
  std::vector<Hop> hops;
  for (const NodeId node : space.Nodes()) {
    if (!job.Continue()) return;
    const Point from = space.PointOf(node);
    const AreaId area = world.AreaUnder(from).value_or(kGround);
    hops = {{node}};  // So that a node with no edge shows too.
    space.Expand(node, nullptr, Direction::kOut, hops);
    for (const Hop& hop : hops) TraceLine(from, space.PointOf(hop.node), area, picture);
  }
}

}  // namespace

Picture TakePicture(const World& world, const Box& window, int max_columns, int max_rows,
                    Job& job) {
  Picture picture = BlankPicture(world, window, max_columns, max_rows);
  if (picture.pixels.empty()) return picture;
  if (world.kind() == WorldKind::kGrid) {
    SampleCells(world, job, picture);
    return picture;
  }
  const std::shared_ptr<const Space> space =
      world.MakeSpace(*world.BodyOf({}, PathKind::kSmooth), nullptr);
  if (world.kind() == WorldKind::kMesh) {
    FillFloors(world, *space, window, job, picture);
  } else {
    TraceEdges(world, *space, job, picture);
  }
  return picture;
}

}  // namespace wend
