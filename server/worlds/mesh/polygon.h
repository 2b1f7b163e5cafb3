#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "geometry/box.h"
#include "geometry/lattice.h"
#include "geometry/point.h"
#include "worlds/mesh/mesh_map.h"

namespace wend::mesh {

using Ring = absl::InlinedVector<Lattice, 8>;  // A polygon's corners, in order.
using Points = absl::InlinedVector<Point, 8>;
using Picks = absl::InlinedVector<uint32_t, 8>;

// Twice the area of a ring: positive if it runs anticlockwise.
int64_t TwiceArea(std::span<const Lattice> ring);

// Cuts an anticlockwise ring along diagonals into exactly convex parts, each a list of places in
// `ring`. Corners that lie in line are kept. Where the ring crosses itself, parts are left out.
std::vector<Picks> ConvexParts(std::span<const Lattice> ring);

// The convex hull, anticlockwise, with no three corners in line (Andrew's monotone chain).
Ring HullOf(Ring points);

// Keep the part of a convex polygon that lies from `least` to `most` along `axis`, or in `box`.
void ClipToSlab(Points& polygon, double Point::* axis, double least, double most);
void ClipFromAbove(Points& polygon, const Box& box);

// Appends a polygon in space as triangles that keep its winding.
void Triangulate(std::span<const Point> corners, std::vector<Triangle>& triangles);

}  // namespace wend::mesh
