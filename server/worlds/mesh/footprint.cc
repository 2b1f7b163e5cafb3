#include "worlds/mesh/footprint.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "worlds/mesh/arc.h"

namespace wend::mesh {
namespace {

Points Inflated(std::span<const Point> core, double radius) {
  Points outline;
  for (size_t i = 0; i < core.size(); ++i) {
    const Point in = core[i] - core[(i + core.size() - 1) % core.size()];
    const Point out = core[(i + 1) % core.size()] - core[i];
    const bool disc = core.size() == 1;
    const double angle = disc ? 2 * std::numbers::pi : std::abs(AngleBetween(in, out));
    ForEachArcCorner(disc ? Point{radius, 0} : LeftOf(in) * -radius, angle,
                     [&](Point offset) { outline.push_back(core[i] + offset); });
  }
  return outline;
}

Ring OutlineOf(const Frame& frame, const Zone& zone) {
  Points outline(zone.core.begin(), zone.core.end());
  if (zone.radius > 0) outline = Inflated(zone.core, zone.radius);
  ClipFromAbove(outline, frame.Window());
  Ring ring;
  for (const Point corner : outline) ring.push_back(frame.ToLattice(corner));
  if (Ring hull = HullOf(ring); hull.size() >= 3) return hull;
  // A shape with no width, such as a door, still blocks.
  const double half = frame.ToUnits(frame.tolerance()) / 4;
  for (const Lattice corner : std::exchange(ring, {})) {
    for (const Point offset : {Point{half, half}, Point{half, -half}}) {
      ring.insert(ring.end(),
                  {Rounded(AsPoint(corner) + offset), Rounded(AsPoint(corner) - offset)});
    }
  }
  return HullOf(ring);
}

std::vector<Points> PlanesOf(const Surface& surface, uint32_t face) {
  std::vector<Points> planes;
  for (const Triangle& t : surface.ReliefOf(face).triangles()) planes.push_back({t[0], t[1], t[2]});
  if (!planes.empty()) return planes;
  Points& plane = planes.emplace_back();
  for (const Surface::Edge& edge : surface.EdgesOf(face)) {
    plane.push_back(surface.Lift(face, surface.frame().ToWorld(edge.from)));
  }
  return planes;
}

// The part of `whole` where the ground of `face` is within the heights of `box`. Null if none.
std::shared_ptr<const Stencil> WithinHeights(const Surface& surface, uint32_t face, const Box& box,
                                             const std::shared_ptr<const Stencil>& whole) {
  const Relief& relief = surface.ReliefOf(face);
  if (relief.lowest() > box.max.z || relief.highest() < box.min.z) return nullptr;
  if (relief.lowest() >= box.min.z && relief.highest() <= box.max.z) return whole;
  bool trimmed = false;
  Ring inside;
  for (Points& plane : PlanesOf(surface, face)) {
    ClipFromAbove(plane, box);
    const Points before = plane;
    ClipToSlab(plane, &Point::z, box.min.z, box.max.z);
    trimmed = trimmed || plane != before;
    for (const Point corner : plane) inside.push_back(surface.frame().ToLattice(corner));
  }
  inside = HullOf(inside);
  if (inside.size() < 3) return nullptr;
  if (!trimmed) return whole;
  // The hull is widened, or rounding would leave a way past it along the face's edge.
  const double slack = 2 * surface.frame().ToUnits(surface.frame().tolerance());
  auto part = std::make_shared<Stencil>(*whole);
  for (HalfPlane side : Stencil::Inside(inside, kWall).sides) {
    side.offset -= static_cast<int64_t>(slack * Length(AsPoint(side.heading)));
    part->sides.push_back(side);
  }
  return part;
}

}  // namespace

void ForEachFootprint(const Surface& surface, const Zone& zone, AreaId area,
                      absl::FunctionRef<void(uint32_t, std::shared_ptr<const Stencil>)> visit) {
  const Frame& frame = surface.frame();
  const Ring outline = OutlineOf(frame, zone);
  if (outline.size() < 3) return;
  const auto whole = std::make_shared<const Stencil>(Stencil::Inside(outline, area));
  Box box = frame.ToWorld(whole->bounds);
  box.min.z = zone.bottom - frame.tolerance();
  box.max.z = zone.top + surface.lift() + frame.tolerance();
  surface.tree().ForEachOverlap(whole->bounds, [&](uint32_t face) {
    if (!whole->MayOverlap(surface, face)) return;
    if (auto stencil = WithinHeights(surface, face, box, whole)) visit(face, std::move(stencil));
  });
}

}  // namespace wend::mesh
