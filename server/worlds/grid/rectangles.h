#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/lattice.h"
#include "worlds/grid/footing.h"
#include "worlds/regions.h"

namespace wend {

// The free space of one tile of a footing, cut into a few fat rectangles.
//
// A margin from the walls splits each axis into strips: the core of a cell, then the bridge to the
// next, which is free only if both cells are. Rectangles are made of whole strips. A tile's first
// four regions are flat, one along each side, and are the only ones that its neighbours name.
class Rectangles {
 public:
  static constexpr int kLocalBits = 14;  // A region's id is its tile's, then this many of its own.

  Rectangles(const Footing& footing, int lattice_margin, int tile);

  uint32_t size() const { return static_cast<uint32_t>(shapes_.size() - 1); }

  Region operator[](uint32_t local) const {
    const Shape& shape = shapes_[local];
    const Shape& next = shapes_[local + 1];
    return {{portals_.data() + shape.first_portal, portals_.data() + next.first_portal},
            {corners_.data() + shape.first_corner, corners_.data() + next.first_corner},
            shape.bounds};
  }

  // A region that holds `at`, which must be free and in the core of one of this tile's cells or the
  // bridge after it.
  uint32_t Locate(Lattice at, int row) const;

 private:
  class Builder;

  struct Shape {
    LatticeBox bounds;
    uint32_t first_portal;
    uint32_t first_corner;
  };

  std::vector<Shape> shapes_;  // And one more, where the last one's lists end.
  std::vector<Portal> portals_;
  std::vector<Corner> corners_;
  std::array<uint16_t, kTileSide + 1> first_in_row_{};
  std::vector<uint16_t> in_row_;  // The regions that reach into each row of cells.
};

}  // namespace wend
