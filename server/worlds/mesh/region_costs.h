#pragma once

#include <cstdint>
#include <vector>

#include "worlds/mesh/floorplan.h"
#include "worlds/mesh/walk.h"
#include "worlds/mover.h"

namespace wend::mesh {

// What a unit of length costs one body in each region of its floorplan.
class RegionCosts {
 public:
  // `plan` must outlive this. No region of it costs under `least`.
  RegionCosts(const Floorplan& plan, const AreaCosts& costs, double least)
      : plan_(plan), costs_(costs), least_(least) {}

  double least() const { return least_; }
  double In(uint32_t region) const { return costs_[plan_.OutlineOf(region).area]; }

  // Turns the legs that Follow gave for the line from `from` to `to` into legs that lie end to end.
  // Along a border, or within the tolerance of one, the cheaper side counts.
  void Settle(Point from, Point to, std::vector<Leg>& legs) const;

 private:
  void AddBorders(Point from, Point to, std::vector<Leg>& legs) const;

  const Floorplan& plan_;
  AreaCosts costs_;
  double least_;
};

}  // namespace wend::mesh
