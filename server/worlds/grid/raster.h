#pragma once

#include "geometry/zone.h"
#include "worlds/grid/cells.h"
#include "worlds/grid/grid_frame.h"

namespace wend {

// Which cells of a grid a zone falls on, a row at a time.
class Raster {
 public:
  Raster(const Zone& zone, const GridFrame& frame, const Tiling& tiling);

  // No cell outside these is in a run.
  const CellBox& bounds() const { return bounds_; }

  // The cells of row `y` whose inside the zone overlaps.
  Run Overlapped(int y) const;
  // Those whose centre is in the zone.
  Run Centred(int y) const;

 private:
  // The zone's extent in x between two heights of y.
  Box Extent(double low, double high) const;
  Run Clipped(int first, int last) const;

  Zone zone_;  // In cell units.
  CellBox bounds_;
};

}  // namespace wend
