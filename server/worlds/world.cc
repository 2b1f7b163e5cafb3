#include "worlds/world.h"

#include <atomic>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "worlds/slot_layout.h"

namespace wend {
namespace {

uint64_t NewGroundStamp() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

}  // namespace

World::World(Areas areas)
    : areas_(std::make_shared<Areas>(std::move(areas))), ground_stamp_(NewGroundStamp()) {}

absl::StatusOr<std::shared_ptr<const World>> World::Edited(std::span<const Edit> edits) const {
  std::shared_ptr<World> next = Clone();
  for (size_t i = 0; i < edits.size(); ++i) {
    const absl::Status status =
        std::visit([&next](const auto& edit) { return next->Apply(edit); }, edits[i]);
    if (!status.ok()) {
      return absl::Status(status.code(), absl::StrCat("edit ", i, ": ", status.message()));
    }
  }
  return next;
}

std::shared_ptr<const World> World::Bare() const {
  if (obstacles_.empty()) return shared_from_this();
  std::shared_ptr<World> bare = Clone();
  bare->obstacles_ = {};
  bare->obstacles_by_bounds_ = {};
  bare->UncoverAll();
  return bare;
}

std::shared_ptr<const World> World::ForSound() const {
  std::shared_ptr<World> heard = Clone();
  obstacles_.ForEach([&](const Obstacles::Pointer& obstacle) {
    if (obstacle->see_through) heard->Lift(obstacle->id);
  });
  if (heard->DropEdgeRules() || !links_.empty()) {
    heard->links_ = {};
    heard->ground_stamp_ = NewGroundStamp();
    return heard;
  }
  return heard->obstacles_.SameAs(obstacles_) ? shared_from_this() : heard;
}

absl::StatusOr<Body> World::BodyOf(const Mover& mover, PathKind kind) const {
  Body body = {.radius = mover.radius.value_or(default_radius()),
               .kind = kind,
               .four_way = mover.four_way.value_or(false)};
  if (!std::isfinite(body.radius) || body.radius < 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("a mover's radius must be a finite number from 0 up, not ", body.radius));
  }
  std::map<AreaId, double> own_costs;
  for (const auto& [name, cost] : mover.area_costs) {
    if (absl::Status status = CheckAreaCost(name, cost); !status.ok()) return status;
    if (const std::optional<AreaId> area = areas().Find(name)) own_costs[*area] = cost;
  }
  for (const std::string& name : mover.avoid_areas) {
    if (const std::optional<AreaId> area = areas().Find(name)) own_costs[*area] = kInfinity;
  }
  for (const auto& [area, cost] : own_costs) {
    if (cost != areas()[area].cost) body.own_costs.emplace_back(area, cost);
  }
  Simplify(body);
  return body;
}

absl::Status World::Apply(const Area& area) {
  Areas more = *areas_;
  if (absl::Status status = more.Define(area).status(); !status.ok()) return status;
  areas_ = std::make_shared<Areas>(std::move(more));
  return absl::OkStatus();
}

absl::Status World::Apply(const Paint& paint) {
  const absl::StatusOr<AreaId> area = AreaCalled(paint.area);
  if (!area.ok()) return area.status();
  PaintGround(paint.zone, *area);
  ground_stamp_ = NewGroundStamp();
  return absl::OkStatus();
}

absl::Status World::Apply(const Obstacle& obstacle) {
  if (obstacle.id.empty()) return absl::InvalidArgumentError("an obstacle needs an id");
  Lift(obstacle.id);
  const auto held = std::make_shared<const Obstacle>(obstacle);
  obstacles_.Set(obstacle.id, held);
  obstacles_by_bounds_.Add(held->zone.Bounds(), held);
  if (!held->walkable) Cover(held);
  return absl::OkStatus();
}

absl::Status World::Apply(const RemoveObstacle& removal) {
  Lift(removal.id);
  return absl::OkStatus();
}

void World::Lift(const std::string& obstacle) {
  const auto old = obstacles_.Find(obstacle);
  if (old == nullptr) return;
  if (!old->walkable) Uncover(*old);
  obstacles_by_bounds_.Remove(old->zone.Bounds(), old);
  obstacles_.Set(obstacle, nullptr);
}

absl::Status World::Apply(const Link& link) {
  if (link.id.empty()) return absl::InvalidArgumentError("a link needs an id");
  if (!IsFinite(link.start) || !IsFinite(link.end)) {
    return absl::InvalidArgumentError("a link has a coordinate that is not a finite number");
  }
  constexpr double kMostLinkCost = 1e12;
  const double cost = link.cost.value_or(Distance3d(link.start, link.end));
  if (std::isnan(cost) || cost < 0 || cost > kMostLinkCost) {
    return absl::InvalidArgumentError(absl::StrCat("a link must cost from 0 to 1e12, not ", cost));
  }
  const absl::StatusOr<AreaId> area = AreaCalled(link.area);
  if (!area.ok()) return area.status();
  links_.Set(link.id, std::make_shared<PlacedLink>(PlacedLink{link, *area, next_link_serial_++}));
  ground_stamp_ = NewGroundStamp();
  return absl::OkStatus();
}

absl::Status World::Apply(const RemoveLink& removal) {
  if (links_.Find(removal.id) != nullptr) {
    links_.Set(removal.id, nullptr);
    ground_stamp_ = NewGroundStamp();
  }
  return absl::OkStatus();
}

absl::Status World::Apply(const Place& place) {
  if (RemoveRoom(place.name)) ground_stamp_ = NewGroundStamp();
  return AddPlace(place);
}

absl::Status World::Apply(const RemovePlace& removal) {
  if (RemoveRoom(removal.name)) ground_stamp_ = NewGroundStamp();
  places_.Remove(removal.name);
  return absl::OkStatus();
}

absl::Status World::Apply(const GraphEdit& edit) {
  ground_stamp_ = NewGroundStamp();
  return EditGraph(edit);
}

absl::Status World::EditGraph(const GraphEdit& /*edit*/) {
  return absl::InvalidArgumentError("only a graph world has nodes, edges and rooms");
}

absl::Status World::AddPlace(Place place) {
  if (absl::Status status = CheckPlace(place); !status.ok()) return status;
  if (!place.position) place.position = MiddleOf(*place.region);
  // Bodies on a grid are square, and may touch.
  const bool grid = kind() == WorldKind::kGrid;
  const double width = default_radius() * (grid ? 2 : 3);
  if (!place.spacing) place.spacing = width > 0 ? width : SpacingOfPoints(place);
  Point anchor = *place.position;
  if (place.region && place.region->Nearest(anchor) != anchor) anchor = MiddleOf(*place.region);
  if (grid) anchor = *CellCentre(anchor);
  places_.Add(std::make_shared<const Venue>(std::move(place), anchor));
  return absl::OkStatus();
}

absl::StatusOr<AreaId> World::AreaCalled(const std::string& name) const {
  if (const std::optional<AreaId> area = areas().Find(name)) return *area;
  return absl::InvalidArgumentError(
      absl::StrCat("the world has no area \"", absl::Utf8SafeCEscape(name), "\": define it first"));
}

}  // namespace wend
