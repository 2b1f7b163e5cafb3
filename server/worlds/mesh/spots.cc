#include "worlds/mesh/spots.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "worlds/mesh/arc.h"
#include "worlds/sweep.h"

namespace wend::mesh {

// By the winding number, which stays right where rounding has bent an edge.
bool Holds(const Floorplan& plan, uint32_t region, Lattice at) {
  const std::span<const Side> sides = plan.SidesOf(region);
  if (sides.empty()) return false;
  int winding = 0;
  Lattice from = sides.back().from - at;
  for (const Side& side : sides) {
    const Lattice to = side.from - at;
    const int64_t cross = Cross(from, to);
    if (cross == 0 && Dot(from, to) <= 0) return true;
    winding += static_cast<int>(from.y <= 0 && to.y > 0 && cross > 0) -
               static_cast<int>(from.y > 0 && to.y <= 0 && cross < 0);
    from = to;
  }
  return winding > 0;
}

bool IsAtEdge(const Floorplan& plan, const Spot& spot) {
  const std::span<const Side> sides = plan.SidesOf(spot.piece);
  Lattice from = sides.back().from;
  for (const Side& side : sides) {
    const Lattice along = side.from - from;
    const int64_t close = 4 * (int64_t{std::abs(along.x)} + std::abs(along.y));
    if (Cross(along, spot.at - from) <= close) return true;
    from = side.from;
  }
  return false;
}

std::optional<Lattice> VertexIn(const Floorplan& plan, uint32_t region, const LatticeBox& box) {
  for (const Side& side : plan.SidesOf(region)) {
    if (box.Overlaps({side.from, side.from})) return side.from;
  }
  return std::nullopt;
}

bool AreOnOneSide(const Floorplan& plan, const Spot& one, const Spot& other) {
  const Frame& frame = plan.surface().frame();
  const auto reach = static_cast<int64_t>(std::min(2 * frame.ToUnits(frame.tolerance()), 1e9));
  absl::InlinedVector<uint32_t, 16> met = {one.piece};
  for (size_t i = 0; i < met.size(); ++i) {
    if (met[i] == other.piece) return true;
    for (const Portal& portal : plan.RegionAt(met[i]).portals) {
      if (PassesNear(portal.right - one.at, portal.left - one.at, reach) &&
          !std::ranges::contains(met, portal.beyond)) {
        met.push_back(portal.beyond);
      }
    }
  }
  return false;
}

std::optional<Spot> NearestIn(const Floorplan& plan, uint32_t region, Point point) {
  const Point p = plan.surface().frame().ToUnits(point);
  if (Holds(plan, region, Rounded(p))) {
    return Spot{plan.surface().Lift(plan.OutlineOf(region).face, point), Rounded(p), region};
  }
  const std::span<const Side> sides = plan.SidesOf(region);
  if (sides.empty()) return std::nullopt;
  Point nearest = AsPoint(sides.back().from);
  Lattice from = sides.back().from;
  Lattice start = from;
  Lattice end = sides.front().from;
  for (const Side& side : sides) {
    const Point candidate = NearestOnSegment(p, AsPoint(from), AsPoint(side.from));
    if (Dot(candidate - p, candidate - p) < Dot(nearest - p, nearest - p)) {
      std::tie(nearest, start, end) = std::tuple(candidate, from, side.from);
    }
    from = side.from;
  }
  // The lattice may have no point just there. One lies a step inside or, in a sliver, at a corner.
  for (const Point near : {nearest, nearest + LeftOf(AsPoint(end - start))}) {
    if (Holds(plan, region, Rounded(near))) return SpotAt(plan, region, Rounded(near));
  }
  const bool first = Distance(nearest, AsPoint(start)) < Distance(nearest, AsPoint(end));
  return SpotAt(plan, region, first ? start : end);
}

std::optional<Spot> SpotOn(const Floorplan& plan, uint32_t face, Point point) {
  const Frame& frame = plan.surface().frame();
  const LatticeBox near = frame.Around(frame.ToLattice(point));
  std::optional<Spot> best;
  double least = frame.tolerance();
  const auto [first, end] = plan.RegionsOf(face);
  for (uint32_t region = first; region < end && least > 0; ++region) {
    if (end - first > 1 && !near.Overlaps(plan.RegionAt(region).bounds)) continue;
    if (plan.OutlineOf(region).is_hairline) continue;
    const Spot spot = *NearestIn(plan, region, point);
    if (Distance(spot.point, point) > least) continue;
    best = spot;
    least = Distance(spot.point, point);
  }
  return best;
}

}  // namespace wend::mesh
