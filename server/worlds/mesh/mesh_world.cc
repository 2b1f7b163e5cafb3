#include "worlds/mesh/mesh_world.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "worlds/mesh/arc.h"
#include "worlds/mesh/floors.h"
#include "worlds/mesh/level_optics.h"
#include "worlds/mesh/portal_space.h"
#include "worlds/mesh/sight_space.h"

namespace wend {

absl::StatusOr<std::shared_ptr<const World>> MakeMeshWorld(const MeshMap& map) {
  absl::StatusOr<std::shared_ptr<const mesh::Surface>> surface = mesh::Surface::Create(map);
  if (!surface.ok()) return surface.status();
  const std::vector<Edit> links(map.links.begin(), map.links.end());
  return std::make_shared<mesh::MeshWorld>(map, *std::move(surface))->Edited(links);
}

namespace mesh {
namespace {

// Calls visit(mark) for each mark of `marks` that its face lacks in `others`.
template <typename Visit>
void ForEachMissing(const SharedTable<Marks>& marks, const SharedTable<Marks>& others,
                    const Visit& visit) {
  marks.ForEachDifference(others, [&](size_t face) {
    if (marks[face] == nullptr) return;
    absl::flat_hash_set<const Zone*> shared;
    if (others[face] != nullptr) {
      for (const Mark& mark : *others[face]) shared.insert(mark.zone.get());
    }
    for (const Mark& mark : *marks[face]) {
      if (!shared.contains(mark.zone.get())) visit(mark);
    }
  });
}

}  // namespace

MeshWorld::MeshWorld(const MeshMap& map, std::shared_ptr<const Surface> surface)
    : World(map.areas),
      whole_(std::make_shared<Floorplan>(std::move(surface))),
      level_(map.level),
      overlay_(whole_->overlay()),
      used_(whole_->surface().areas()),
      up_axis_(map.up_axis) {}

std::shared_ptr<const Floorplan> MeshWorld::PlanFor(const Body& body,
                                                    const Floorplan* previous) const {
  AreaSet blocked;
  const AreaCosts costs = CostsOf(body, areas());
  for (size_t area = 0; area < areas().size(); ++area) blocked[area] = costs[area] == kInfinity;
  if (previous != nullptr &&
      (&previous->surface() != &surface() || previous->blocked() != blocked)) {
    previous = nullptr;
  }
  auto inner = std::make_shared<const Floorplan>(
      std::shared_ptr<const Overlay>(shared_from_this(), &overlay_), blocked,
      previous != nullptr ? previous->inner() : *whole_);
  if (MarginOf(body) == 0) return inner;
  return std::make_shared<const Floorplan>(std::move(inner),
                                           surface().frame().ToUnits(MarginOf(body)), previous);
}

// A body may touch, so the margin is a hair less than its extra radius.
double MeshWorld::MarginOf(const Body& body) const {
  const double extra = body.radius - default_radius();
  const double tolerance = surface().frame().tolerance();
  const double across = Distance(bounds().min, bounds().max);
  return extra <= tolerance ? 0 : std::min(extra - tolerance / 2, across);
}

std::pair<double, double> MeshWorld::CostRange(const Body& body) const {
  return CostRangeIn(CostsOf(body, areas()), used_);
}

std::optional<AreaId> MeshWorld::AreaUnder(Point point) const {
  const std::optional<Floor> floor = FloorAt(whole(), point);
  if (!floor) return std::nullopt;
  std::vector<const Stencil*> stencils;
  overlay_.StencilsOf(floor->face, stencils);
  const Frame& frame = surface().frame();
  const Lattice at = frame.ToLattice(point);
  for (const Stencil* stencil : stencils) {
    // What only touches a wall is not in it.
    const double depth = stencil->area == kWall ? frame.ToUnits(frame.tolerance()) : 0;
    const auto inside = [&](const HalfPlane& side) {
      return static_cast<double>(side.Depth(at)) >= depth * Length(AsPoint(side.heading));
    };
    if (std::ranges::all_of(stencil->sides, inside)) return stencil->area;
  }
  return surface().faces()[floor->face].area;
}

std::unique_ptr<const Optics> MeshWorld::MakeOptics() const {
  if (level_ == nullptr) return World::MakeOptics();
  const auto& tree = level_tree_->Get([this] { return TreeOfTriangles(*level_); });
  return std::make_unique<LevelOptics>(*this, *level_, tree, areas().AnyOpaque(used_));
}

std::shared_ptr<const Space> MeshWorld::MakeSpace(const Body& body, const Space* previous) const {
  auto self = std::static_pointer_cast<const MeshWorld>(shared_from_this());
  const auto [least, most] = CostRange(body);
  if (least == most) return std::make_shared<SightSpace>(std::move(self), body, previous);
  return std::make_shared<PortalSpace>(std::move(self), body, previous);
}

bool MeshWorld::OpenedSince(const World& other, const Body& body, std::vector<Box>& boxes) const {
  const auto& old = dynamic_cast<const MeshWorld&>(other);
  const AreaCosts costs = CostsOf(body, areas());
  const auto [least, most] = CostRange(body);
  const auto [old_least, old_most] = old.CostRange(body);
  const bool comparable =
      least == most ? old_least == least && old_most == most : old_least < old_most;
  if (&old.surface() != &surface() || !comparable) return false;
  absl::flat_hash_set<const Zone*> reported;
  const auto report = [&](const Mark& mark) {
    if (!reported.insert(mark.zone.get()).second) return;
    const Frame& frame = surface().frame();
    const Box box = frame.ToWorld(mark.stencil->bounds);
    boxes.push_back(box.Grown(MarginOf(body) * (1 + kArcExcess) + frame.tolerance()));
  };
  ForEachMissing(old.overlay_.obstacles(), overlay_.obstacles(), report);
  ForEachMissing(old.overlay_.paint(), overlay_.paint(), report);
  ForEachMissing(overlay_.paint(), old.overlay_.paint(), [&](const Mark& mark) {
    if (costs[mark.stencil->area] < kInfinity) report(mark);
  });
  return true;
}

std::vector<Zone> MeshWorld::Surround(const Obstacle& obstacle, const Body& body) const {
  Zone zone = obstacle.zone;
  const double slack = surface().frame().tolerance();
  const double reach = MarginOf(body) * (1 + kArcExcess) + slack;
  zone.radius = zone.radius * (1 + kArcExcess) + reach;
  zone.bottom -= reach + slack;
  zone.top += reach + slack + surface().lift();
  return {zone};
}

// Both kinds of path are one line, drawn in two ways.
void MeshWorld::Simplify(Body& body) const {
  body.kind = PathKind::kSmooth;
  body.four_way = false;
  if (MarginOf(body) == 0) body.radius = default_radius();
}

void MeshWorld::PaintGround(const Zone& zone, AreaId area) {
  overlay_.Paint(zone, area);
  used_.set(area);
}

void MeshWorld::Cover(const std::shared_ptr<const Obstacle>& obstacle) {
  overlay_.Cover({obstacle, &obstacle->zone});
}

}  // namespace mesh
}  // namespace wend
