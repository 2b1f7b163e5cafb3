#include "worlds/mesh/floors.h"

#include <cmath>
#include <vector>

#include "worlds/mesh/spots.h"
#include "worlds/mesh/walk.h"

namespace wend::mesh {
namespace {

double VerticalReach(const Surface& surface) { return 2 * surface.agent_height(); }

// The whole surface has one region for each face.
Spot NearestOn(const Floorplan& whole, uint32_t face, Point point) {
  return *NearestIn(whole, whole.RegionsOf(face).first, point);
}

}  // namespace

std::optional<Floor> FloorOver(const Floorplan& whole, Point point, double reach) {
  const Surface& surface = whole.surface();
  const Frame& frame = surface.frame();
  const Lattice at = frame.ToLattice(point);
  std::optional<Floor> best;
  double least = reach;
  const auto consider = [&](uint32_t face, Point ground) {
    if (std::abs(ground.z - point.z) > least) return;
    least = std::abs(ground.z - point.z);
    best = {face, ground};
  };
  surface.tree().ForEachOverlap({at, at}, [&](uint32_t face) {
    if (surface.Contains(face, at)) consider(face, surface.Lift(face, point));
  });
  if (best && least <= SameFloorRise(surface)) return best;
  // Rounding may have put the point just past the edge of the floor that it is on.
  surface.tree().ForEachOverlap(frame.Around(at), [&](uint32_t face) {
    const Point ground = NearestOn(whole, face, point).point;
    if (Distance(ground, point) <= frame.tolerance()) consider(face, ground);
  });
  return best;
}

std::optional<Floor> FloorAt(const Floorplan& whole, Point point) {
  const Surface& surface = whole.surface();
  const std::optional<Floor> best = FloorOver(whole, point, VerticalReach(surface));
  const double drop = best ? std::abs(best->point.z - point.z) : 0;
  if (drop <= SameFloorRise(surface)) return best;
  const double near = drop > surface.agent_height() ? surface.agent_height() : drop / 2;
  const std::optional<Floor> beside = FloorNear(whole, point, near);
  const bool level = beside && std::abs(beside->point.z - point.z) <= near;
  return level && !LeadsTo(whole, *beside, best->face, best->point) ? std::nullopt : best;
}

std::optional<Floor> FloorNear(const Floorplan& whole, Point point, double reach) {
  const Surface& surface = whole.surface();
  const Frame& frame = surface.frame();
  const double rise = VerticalReach(surface);
  if (point.z > surface.bounds().max.z + rise || point.z < surface.bounds().min.z - rise) {
    return std::nullopt;
  }
  std::optional<Floor> best;
  double least = kInfinity;
  surface.tree().ForEachNear(frame.ToUnits(point), frame.ToUnits(reach), [&](uint32_t face) {
    const Point ground = NearestOn(whole, face, point).point;
    if (std::abs(ground.z - point.z) <= rise && Distance(ground, point) <= reach &&
        Distance3d(ground, point) < least) {
      least = Distance3d(ground, point);
      best = {face, ground};
    }
    return frame.ToUnits(std::min(least, reach));
  });
  return best;
}

bool LeadsTo(const Floorplan& whole, const Floor& floor, uint32_t face, Point point) {
  if (face == floor.face) return true;
  thread_local std::vector<Leg> legs;
  const Stride stride = Follow(whole, NearestOn(whole, floor.face, floor.point), point, legs);
  return stride.arrived &&
         std::abs(stride.end.point.z - point.z) <= whole.surface().agent_height() / 2;
}

}  // namespace wend::mesh
