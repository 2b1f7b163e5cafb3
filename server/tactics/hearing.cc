#include "tactics/hearing.h"

#include <algorithm>
#include <cmath>

#include "routing/route.h"

namespace wend {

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
  Path way;
  router.Find({.start = noise.position,
               .goal = listener,
               .cost_limit = noise.loudness,
               .corners_only = true,
               .cost_only = true},
              job, way);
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
  std::shared_ptr<const Router> router = *navigator_.RouterFor(sound, PathKind::kSmooth);
  std::shared_ptr<const World> heard = world.ForSound();
  if (heard.get() == &world) return router;
  return router->Aside(std::move(heard));
}

}  // namespace wend
