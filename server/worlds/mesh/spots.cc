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

Spot StepInside(const Floorplan& plan, const Spot& spot) {
  constexpr double kStep = 1024;
  const std::span<const Side> sides = plan.SidesOf(spot.piece);
  Point inwards;
  for (const Side& side : sides) inwards = inwards + AsPoint(side.from - spot.at);
  inwards = inwards * (1 / static_cast<double>(sides.size()));
  const Lattice at = spot.at + Rounded(inwards * (kStep / std::max(Length(inwards), kStep)));
  return Holds(plan, spot.piece, at) ? SpotAt(plan, spot.piece, at) : spot;
}

bool IsOnVertex(const Floorplan& plan, const Spot& spot) {
  return std::ranges::contains(plan.SidesOf(spot.piece), spot.at, &Side::from);
}

bool AreAcrossAPinch(const Floorplan& plan, const Spot& one, const Spot& other) {
  const auto is_other = [&other](uint32_t region) { return region == other.piece; };
  return one.piece != other.piece && one.at == other.at && IsOnVertex(plan, one) &&
         IsOnVertex(plan, other) && !Trace(plan, one.at, one.piece, one.at, is_other);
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
    const std::optional<Spot> spot = NearestIn(plan, region, point);
    if (!spot || Distance(spot->point, point) > least) continue;
    best = spot;
    least = Distance(spot->point, point);
  }
  return best;
}

}  // namespace wend::mesh
