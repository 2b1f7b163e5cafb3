// What World::MakeOptics gives by default.
#include <cmath>
#include <memory>
#include <optional>

#include "worlds/optics.h"
#include "worlds/world.h"

namespace wend {
namespace {

// For a world that knows only where one can walk: each edge of the ground is taken for a wall.
class WalkedOptics final : public Optics {
 public:
  explicit WalkedOptics(const World& world) : world_(world) {
    Mover light = {.radius = 0};
    for (size_t id = kGround; id < world.areas().size(); ++id) {
      const Area& area = world.areas()[static_cast<AreaId>(id)];
      light.area_costs[area.name] = 1;
      if (area.opaque) light.avoid_areas.push_back(area.name);
    }
    const Body body = *world.BodyOf(light, PathKind::kSmooth);
    space_ = world.Bare()->MakeSpace(body, nullptr);
    reach_ = world.DefaultSnapDistance(body);
  }

  bool Clear(Point from, Point to, double eye_height) const override {
    const std::optional<Spot> start = FootOf(from);
    const std::optional<Spot> goal = FootOf(to);
    if (!start || !goal) return false;
    const Stride stride = space_->Walk(*start, goal->point);
    constexpr double kSameFloor = 1;
    const Point up = {0, 0, eye_height};
    return stride.arrived && std::abs(stride.end.point.z - goal->point.z) < kSameFloor &&
           !IsScreened(world_, start->point + up, goal->point + up);
  }

 private:
  // A navigation mesh keeps away from walls, so one who stands by a wall is a little off it.
  std::optional<Spot> FootOf(Point point) const {
    std::optional<Spot> foot = space_->Stand(point);
    if (foot) return foot;
    if (const auto area = world_.AreaUnder(point); area && world_.areas()[*area].opaque)
      return foot;
    double nearest = reach_;
    space_->Survey(point, nearest, [&](const Spot& spot, double distance) {
      if (distance <= nearest && space_->MaySnap(point, spot)) {
        nearest = distance;
        foot = spot;
      }
      return nearest;
    });
    return foot;
  }

  const World& world_;
  std::shared_ptr<const Space> space_;
  double reach_;
};

}  // namespace

std::unique_ptr<const Optics> World::MakeOptics() const {
  return std::make_unique<WalkedOptics>(*this);
}

}  // namespace wend
