#include "service/description.h"

#include <map>
#include <utility>

#include "routing/route_store.h"
#include "service/axes.h"
#include "service/movers.h"
#include "worlds/grid/grid_world.h"

namespace wend {
namespace {

v1::WorldKind KindMessage(WorldKind kind) {
  switch (kind) {
    case WorldKind::kGrid:
      return v1::WORLD_KIND_GRID;
    case WorldKind::kMesh:
      return v1::WORLD_KIND_MESH;
    case WorldKind::kGraph:
      return v1::WORLD_KIND_GRAPH;
  }
  return v1::WORLD_KIND_UNSPECIFIED;
}

}  // namespace

v1::World Describe(const std::string& name, const Snapshot& snapshot) {
  v1::World message;
  const World& world = snapshot.world();
  const Axes axes(world);
  message.set_name(name);
  message.set_version(snapshot.version);
  message.set_settled(snapshot.navigator->settled());
  message.set_walkable_area(world.walkable_area());
  message.set_kind(KindMessage(world.kind()));
  if (world.kind() == WorldKind::kMesh) {
    message.set_up_axis(world.up_axis() == UpAxis::kY ? v1::UP_AXIS_Y : v1::UP_AXIS_Z);
  }
  if (const auto* grid = dynamic_cast<const GridWorld*>(&world)) {
    message.set_cell_size(static_cast<float>(grid->frame().cell_size));
  }
  message.set_dimensions(axes.dimensions());
  axes.Write(world.bounds(), *message.mutable_bounds());
  message.set_default_radius(static_cast<float>(world.default_radius()));
  for (size_t id = kGround; id < world.areas().size(); ++id) {
    const Area& area = world.areas()[static_cast<AreaId>(id)];
    v1::Area& listed = *message.add_areas();
    listed.set_name(area.name);
    if (!area.impassable) listed.set_cost(static_cast<float>(area.cost));
    listed.set_impassable(area.impassable);
    listed.set_opaque(area.opaque);
  }
  message.set_obstacle_count(world.obstacles().size());
  message.set_link_count(world.links().size());
  message.set_place_count(world.places().size());
  if (const RouteStore* store = snapshot.navigator->route_store())
    message.set_stored_route_count(store->size());
  WriteSettings(*snapshot.settings, message);
  return message;
}

void WriteSettings(const WorldSettings& settings, v1::World& message) {
  WriteNamedMovers(settings.movers, *message.mutable_movers());
  message.set_lease_seconds(static_cast<float>(settings.lease.count()));
  message.set_repeatable(settings.repeatable);
  message.set_read_only(settings.read_only);
}

absl::StatusOr<WorldSettings> ReadSettings(const v1::World& message) {
  absl::StatusOr<std::map<std::string, Mover>> movers = ReadNamedMovers(message.movers());
  if (!movers.ok()) return movers.status();
  return WorldSettings{.movers = *std::move(movers),
                       .lease = std::chrono::duration<double>(message.lease_seconds()),
                       .repeatable = message.repeatable(),
                       .read_only = message.read_only()};
}

}  // namespace wend
