#pragma once

#include <cstdint>
#include <vector>

#include "worlds/mesh/floorplan.h"
#include "worlds/mesh/region_costs.h"
#include "worlds/mesh/walk.h"
#include "worlds/space.h"

namespace wend::mesh {

// Draws straight lines over a mesh, with their costs and the points that the style asks for: where
// a line passes from face to face, and where the ground bends under it.
class Pen {
 public:
  // `line` ends at `start`.
  Pen(const Floorplan& plan, const RegionCosts& rates, DrawStyle style, const Spot& start,
      Polyline& line);

  // Nothing stands between `point` and the last one.
  void LineTo(Point point);

 private:
  // The ground at a share of the way along a line.
  struct Sample {
    double share;
    double height = 0;
    double cost = 0;
    bool kept = false;
  };

  void SampleLeg(const Leg& leg, Point from, Point to);
  void SampleCreases(const Relief& relief, const Leg& leg, Point from, Point to);
  void KeepBends(size_t first, size_t last);

  const Floorplan& plan_;
  const RegionCosts& rates_;
  DrawStyle style_;
  Polyline& line_;
  Spot at_;
  double length_ = 0;      // Of the line being drawn.
  uint32_t face_ = kNone;  // Of the last leg.
  std::vector<Leg>& legs_;
  std::vector<Sample>& samples_;
};

}  // namespace wend::mesh
