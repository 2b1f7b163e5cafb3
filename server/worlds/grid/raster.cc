#include "worlds/grid/raster.h"

#include <algorithm>

namespace wend {

Raster::Raster(const Zone& zone, const GridFrame& frame, const Tiling& tiling)
    : zone_(frame.ToCells(zone)) {
  // A box of no width is still a line that crosses cells.
  if (zone_.core.size() < 3) zone_.radius = std::max(zone_.radius, kTouch / 100);
  const Box box = zone_.Bounds();
  bounds_ = tiling.Clip({CellAt(box.min), CellAt(box.max)});
}

Run Raster::Overlapped(int y) const {
  const Box extent = Extent(y + kTouch, y + 1 - kTouch);
  return Clipped(CellIndex(extent.min.x + kTouch), CellIndex(extent.max.x - kTouch));
}

Run Raster::Centred(int y) const {
  const Box extent = Extent(y + .5 - kTouch, y + .5 + kTouch);
  return Clipped(CellIndex(extent.min.x + .5 - kTouch), CellIndex(extent.max.x - .5 + kTouch));
}

// A convex shape is widest at an edge of the band, or beside one of its corners.
Box Raster::Extent(double low, double high) const {
  Box extent;
  for (const double y : {low, high}) {
    const Point left = {bounds_.low.x - 1., y};
    const Point right = {bounds_.high.x + 2., y};
    if (const auto inside = zone_.Clip(left, right)) {
      extent.Include(Lerp(left, right, inside->enters));
      extent.Include(Lerp(left, right, inside->leaves));
    }
  }
  for (const Point corner : zone_.core) {
    if (corner.y < low || corner.y > high) continue;
    extent.Include(corner - Point{zone_.radius});
    extent.Include(corner + Point{zone_.radius});
  }
  return extent;
}

Run Raster::Clipped(int first, int last) const {
  const Run run = {std::max(first, bounds_.low.x), std::min(last, bounds_.high.x)};
  return run.first <= run.last ? run : Run{};
}

}  // namespace wend
