#include "tactics/hearing.h"

#include <algorithm>
#include <cmath>

#include "routing/route.h"
#include "worlds/graph/room_sound.h"
#include "worlds/optics.h"

namespace wend {
namespace {

// An obstacle does not muffle a noise that is made inside it.
PathQuery WayOfSound(const World& world, Point source, Point listener) {
  PathQuery query = {.start = source, .goal = listener, .corners_only = true};
  world.obstacles_by_bounds().ForEachOverlap({source, source}, [&](const auto& obstacle) {
    if (!obstacle->walkable && Pierces(source, source, obstacle->zone))
      query.ignore_obstacles.push_back(obstacle->id);
  });
  return query;
}

// A route between nodes only says which rooms the sound passes, and is no bound on its way.
double LengthInRooms(const Router& router, const PathQuery& query, Job& job) {
  const World& world = router.world();
  if (world.MakeOptics()->Clear(query.start, query.goal, 0))
    return Distance(query.start, query.goal);
  Path way;
  router.Find(query, job, way);
  if (way.outcome != Outcome::kFound) return kInfinity;
  return LengthThroughRooms(world, query.start, way.line.points, query.goal);
}

}  // namespace

absl::Status CheckNoise(const Noise& noise) {
  if (!IsFinite(noise.position)) {
    return absl::InvalidArgumentError("the noise has a coordinate that is not a finite number");
  }
  if (!std::isfinite(noise.loudness) || noise.loudness < 0) {
    return absl::InvalidArgumentError("the loudness must be a finite number from 0 up");
  }
  return absl::OkStatus();
}

std::optional<double> Hearing::Heard(const Noise& noise, Point listener, Job& job) const {
  const double straight = Distance3d(noise.position, listener);
  if (straight > noise.loudness * (1 + kCostRounding)) return std::nullopt;
  if (noise.through_walls) return straight;
  const Router& router = *router_.Get([this] { return MakeRouter(); });
  const World& world = router.world();
  PathQuery query = WayOfSound(world, noise.position, listener);
  if (IsInRoom(world, noise.position) && IsInRoom(world, listener)) {
    const double length = LengthInRooms(router, query, job);
    return length <= noise.loudness * (1 + kCostRounding) ? std::optional(length) : std::nullopt;
  }
  query.cost_limit = noise.loudness;
  Path way;
  router.Find(query, job, way);
  if (way.outcome != Outcome::kFound) return std::nullopt;
  return std::max(way.cost, straight);
}

std::shared_ptr<const Router> Hearing::MakeRouter() const {
  const World& world = navigator_.world();
  Mover sound = {.radius = 0};
  for (size_t id = kGround; id < world.areas().size(); ++id) {
    const Area& area = world.areas()[static_cast<AreaId>(id)];
    if (!area.opaque || !area.impassable) sound.area_costs[area.name] = 1;
  }
  // A smooth path on a graph would leave out rooms.
  const PathKind kind = world.kind() == WorldKind::kGraph ? PathKind::kSteps : PathKind::kSmooth;
  std::shared_ptr<const Router> router = *navigator_.RouterFor(sound, kind);
  std::shared_ptr<const World> heard = world.ForSound();
  if (heard.get() == &world) return router;
  return router->Aside(std::move(heard));
}

}  // namespace wend
