#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "worlds/mesh/carve.h"
#include "worlds/mesh/floorplan.h"

namespace wend::mesh {

// Stencils that cover the ground within `margin` lattice units of a wall of a plan.
//
// The wall nearest to a point is nearest either at right angles or at a corner that juts out, so a
// strip inside each wall and a fan round each such corner cover it all. A strip or fan counts only
// where it spreads from its wall's own face through edges that it touches, which keeps it on its
// floor.
class Margins {
 public:
  // `plan` must outlive this.
  Margins(const Floorplan& plan, double margin) : plan_(plan), margin_(margin) {}

  // Appends those that count on `face`. They last as long as this does.
  void StencilsOf(uint32_t face, std::vector<const Stencil*>& stencils);

 private:
  // A wall's strip, and the fan at its end. One that has no area has empty bounds.
  struct Cover {
    Stencil strip;
    Stencil fan;
  };

  const Cover& CoverOf(uint32_t region, uint32_t side);

  const Floorplan& plan_;
  double margin_;
  Stencil everywhere_;                              // It has no sides.
  absl::node_hash_map<const Side*, Cover> covers_;  // Faces near each other need the same ones.
};

}  // namespace wend::mesh
