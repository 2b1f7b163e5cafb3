#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <span>

#include "geometry/lattice.h"
#include "geometry/lattice_box.h"
#include "geometry/point.h"
#include "worlds/space.h"

namespace wend {

// A way out of a region, of positive length. Its ends are named as seen from inside, looking out.
struct Portal {
  Lattice right;
  Lattice left;
  uint32_t beyond;
};

// A corner of a wall that juts into the free space. The wall fills the angle, under 180 degrees,
// from `first_face` anticlockwise to `second_face`. Both are zero at a pivot, round which the free
// space takes a full turn or more, as at the foot of a ramp: every line is tangent there.
struct Corner {
  Lattice at;
  Lattice first_face;
  Lattice second_face;
  NodeId node;

  static float Extent(Lattice face) {
    return static_cast<float>(std::max(std::abs(face.x), std::abs(face.y)));
  }

  // Whether the line through the corner along `direction` stays out of the wall.
  bool IsTangent(Lattice direction) const {
    const int64_t first = Cross(direction, second_face);
    const int64_t second = Cross(first_face, direction);
    return first == 0 || second == 0 || (first ^ second) < 0;
  }

  // Space::Lean for `direction`: negative on the side of the first face.
  float Lean(Lattice direction) const { return IsShort(direction) ? 0 : LeanOfAny(direction); }

  // For a direction whose far end was rounded. A line straight away from the wall passes too.
  bool MayBeTangent(Lattice direction) const {
    const bool pivot = first_face == Lattice{} && second_face == Lattice{};
    return pivot || IsShort(direction) || LeanOfAny(direction) != 0;
  }

  // Over so short a way, rounding would decide the angle.
  static bool IsShort(Lattice direction) {
    constexpr int64_t kShortest = 1024;
    return Dot(direction, direction) < kShortest * kShortest;
  }

  float LeanOfAny(Lattice direction) const {
    // The faces' lengths must not count: in another version the same wall may end elsewhere.
    const auto first = static_cast<float>(Cross(direction, second_face)) * Extent(first_face);
    const auto second = static_cast<float>(Cross(first_face, direction)) * Extent(second_face);
    if ((first < 0 && second < 0) || (first == 0 && second == 0)) return 0;
    constexpr float kHugging = 1e-6F;
    const float away = std::max(-std::min(first, second), 0.F);
    const float size = std::max(away / (std::abs(first) + std::abs(second)), kHugging);
    return first > second ? -size : size;
  }
};

// A convex piece of free space; what is not a portal of its edge is wall. A region may also be
// flat, with portals along one line that face one way: pieces that meet only through flat regions
// can be rebuilt one at a time.
struct Region {
  std::span<const Portal> portals;
  std::span<const Corner> corners;  // All that lie on its edge.
  LatticeBox bounds;
  bool has_open_vertex = false;  // One that no wall touches. It only helps a sweep to be quick.
};

// Free space cut into regions, on a lattice of square units. Where their vertices were rounded,
// regions may be dented or overlap, by up to `kRounding` units.
template <typename T>
concept RegionMap = requires(const T& map, uint32_t id, Lattice at, Point point) {
  { T::kRounding } -> std::convertible_to<int>;
  { map.RegionAt(id) } -> std::same_as<Region>;
  { map.ToWorld(at) } -> std::same_as<Point>;
  { map.ToLattice(point) } -> std::same_as<Lattice>;
};

}  // namespace wend
