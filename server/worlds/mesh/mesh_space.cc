#include "worlds/mesh/mesh_space.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "worlds/mesh/floors.h"
#include "worlds/mesh/pen.h"
#include "worlds/mesh/spots.h"
#include "worlds/mesh/walk.h"

namespace wend::mesh {
namespace {

std::optional<Spot> StandOn(const Floorplan& plan, const Floor& floor, Point point) {
  if (std::optional<Spot> spot = SpotOn(plan, floor.face, point)) return spot;
  // On an edge of a face that is covered, the body may stand on the one beside it.
  const Surface& surface = plan.surface();
  const LatticeBox near = surface.frame().Around(plan.ToLattice(point));
  std::optional<Spot> found;
  surface.tree().ForEachOverlap(near, [&](uint32_t face) {
    if (found || face == floor.face) return;
    const double rise = std::abs(surface.Lift(face, point).z - floor.point.z);
    if (rise <= SameFloorRise(surface)) found = SpotOn(plan, face, point);
  });
  return found;
}

}  // namespace

MeshSpace::MeshSpace(std::shared_ptr<const MeshWorld> world, const Body& body,
                     const Space* previous)
    : world_(std::move(world)),
      plan_(world_->PlanFor(body, PlanOf(previous))),
      rates_(*plan_, CostsOf(body, world_->areas()), world_->CostRange(body).first) {}

const Floorplan* MeshSpace::PlanOf(const Space* space) {
  const auto* same = dynamic_cast<const MeshSpace*>(space);
  return same != nullptr ? same->plan_.get() : nullptr;
}

std::optional<Spot> MeshSpace::Stand(Point point) const {
  const std::optional<Floor> floor = FloorAt(world_->whole(), point);
  return floor ? StandOn(plan(), *floor, point) : std::nullopt;
}

// A shape that ends a rounding short of a vertex splits it into several, so near ones count too.
std::vector<Spot> MeshSpace::TwinsOf(const Spot& spot) const {
  constexpr double kSteepest = 4;  // A slope, which puts a near vertex a little higher or lower.
  std::vector<Spot> twins;
  const LatticeBox near = surface().frame().Around(spot.at);
  if (!VertexIn(plan(), spot.piece, near)) return twins;
  plan().ForEachRegionNear(near, [&](uint32_t region) {
    const std::optional<Lattice> vertex = VertexIn(plan(), region, near);
    if (!vertex || plan().OutlineOf(region).is_hairline) return;
    const Spot other = SpotAt(plan(), region, *vertex);
    const auto is_apart = [&](const Spot& known) { return !AreOnOneSide(plan(), known, other); };
    if (std::abs(other.point.z - spot.point.z) <= kSteepest * tolerance() && is_apart(spot) &&
        std::ranges::all_of(twins, is_apart)) {
      twins.push_back({spot.point, *vertex, region});
    }
  });
  return twins;
}

std::optional<Point> MeshSpace::Ground(Point point) const {
  const std::optional<Floor> floor = FloorOver(world_->whole(), point, kInfinity);
  return floor ? std::optional(floor->point) : std::nullopt;
}

// Distances are taken from the point's floor, and from above but for what is more than a step.
void MeshSpace::Survey(Point point, double reach, Surveyor surveyor) const {
  std::optional<Floor> floor = FloorAt(world_->whole(), point);
  if (!floor) floor = FloorNear(world_->whole(), point, reach);
  const double height = floor ? floor->point.z : point.z;
  const double step = surface().agent_height() / 2;
  const Frame& frame = surface().frame();
  surface().tree().ForEachNear(frame.ToUnits(point), frame.ToUnits(reach), [&](uint32_t face) {
    for (auto [region, end] = plan().RegionsOf(face); region < end; ++region) {
      if (plan().OutlineOf(region).is_hairline) continue;
      const Spot spot = *NearestIn(plan(), region, point);
      const double rise = std::max(std::abs(spot.point.z - height) - step, 0.);
      const double distance = Length({Distance(point, spot.point), rise});
      if (distance <= reach) reach = surveyor(spot, distance);
    }
    return frame.ToUnits(reach);
  });
}

bool MeshSpace::MaySnap(Point from, const Spot& to) const {
  const Floorplan& whole = world_->whole();
  const uint32_t face = plan().OutlineOf(to.piece).face;
  const std::optional<Floor> under = FloorAt(whole, from);
  if (!under) {
    const double reach = std::max(Distance(from, to.point) + tolerance(), surface().agent_height());
    const std::optional<Floor> beside = FloorNear(whole, from, reach);
    if (!beside) return false;
    const bool level = std::abs(to.point.z - beside->point.z) <= surface().agent_height() / 2 &&
                       Distance(from, to.point) >= Distance(from, beside->point) - tolerance();
    return level || LeadsTo(whole, *beside, face, to.point);
  }
  // The line is followed backwards, since a point where walls touch is on every side of them.
  const Floor there = {face, to.point};
  if (!LeadsTo(whole, there, under->face, under->point)) return false;
  const Floorplan& inner = plan().inner();
  if (!StandOn(inner, *under, from)) return true;
  const std::optional<Spot> end = plan().margin() > 0 ? StandOn(inner, there, to.point) : to;
  thread_local std::vector<Leg> legs;
  return end && Follow(inner, *end, under->point, legs).arrived;
}

Stride MeshSpace::Walk(const Spot& from, Point towards) const {
  thread_local std::vector<Leg> legs;
  Stride stride = Follow(plan(), from, towards, legs);
  rates_.Settle(from.point, towards, legs);
  for (const Leg& leg : legs) stride.cost += (leg.leaves - leg.enters) * rates_.In(leg.region);
  if (!legs.empty()) stride.cost *= Distance(from.point, stride.end.point) / legs.back().leaves;
  return stride;
}

bool MeshSpace::Reaches(const Stride& stride, const Spot& to) const {
  return stride.arrived && AreOnOneSide(plan(), stride.end, to);
}

double MeshSpace::LineCost(const Spot& from, const Spot& to) const {
  const Stride stride = Walk(from, to.point);
  return Reaches(stride, to) ? stride.cost : kInfinity;
}

void MeshSpace::Pieces(const Box& bounds, std::vector<Zone>& pieces) const {
  const LatticeBox box = surface().frame().ToLattice(bounds);
  plan().ForEachRegionNear(box, [&](uint32_t region) {
    if (!box.Overlaps(plan().RegionAt(region).bounds)) return;
    const uint32_t face = plan().OutlineOf(region).face;
    Ring ring;
    for (const Side& side : plan().SidesOf(region)) ring.push_back(side.from);
    Zone& piece = pieces.emplace_back(Zone{.bottom = surface().ReliefOf(face).lowest(),
                                           .top = surface().ReliefOf(face).highest()});
    for (const Lattice corner : HullOf(ring)) {
      piece.core.push_back(surface().Lift(face, plan().ToWorld(corner)));
    }
  });
}

std::optional<Spot> MeshSpace::SpotOf(NodeId node) const {
  const Point point = PointOf(node);
  return StandOn(plan(), {surface().PlaceOf(node).face, point}, point);
}

void MeshSpace::Retrace(const Spot& start, size_t first, DrawStyle style, Polyline& line) const {
  thread_local std::vector<Point> corners;
  corners.assign(line.points.begin() + first + 1, line.points.end());
  line.Resize(first + 1);
  Pen pen(plan(), rates_, style, start, line);
  for (const Point corner : corners) pen.LineTo(corner);
}

}  // namespace wend::mesh
