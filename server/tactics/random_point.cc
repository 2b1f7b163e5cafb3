#include "tactics/random_point.h"

#include <algorithm>
#include <optional>

#include "worlds/graph/graph_world.h"

namespace wend {
namespace {

// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard engines it costs nothing to seed,
// seeds in a row give unlike numbers, and every platform gives the same.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  // From 0 up to 1.
  double Roll() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return static_cast<double>((mixed ^ mixed >> 31) >> 11) * 0x1p-53;
  }

  Point PointIn(const Box& box) {
    const Point size = box.max - box.min;
    return box.min + Point{size.x * Roll(), size.y * Roll(), size.z * Roll()};
  }

 private:
  uint64_t state_;
};

// The part of the world's bounds that is within `range` of `centre` along each axis.
Box BoundsRound(const World& world, Point centre, double range) {
  const Box whole = world.bounds();
  Box box;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    box.min.*axis = std::max(whole.min.*axis, centre.*axis - range);
    box.max.*axis = std::min(whole.max.*axis, centre.*axis + range);
  }
  return box;
}

// On a graph it is at any node, since none thrown at the ground would hit one.
std::optional<Spot> ThrowDart(const Router& router, const Box& bounds, Dice& dice) {
  const Space& space = router.space();
  if (router.world().kind() == WorldKind::kGraph) {
    const uint32_t nodes = static_cast<const GraphWorld&>(router.world()).vertices().size();
    const auto node = static_cast<NodeId>(dice.Roll() * nodes);
    return bounds.Contains(space.PointOf(node)) ? space.SpotOf(node) : std::nullopt;
  }
  const std::optional<Point> ground = space.Ground(dice.PointIn(bounds));
  return ground ? space.Stand(*ground) : std::nullopt;
}

}  // namespace

Point RandomPointFrom(const Router& router, const Spot& start, double range, uint64_t seed) {
  constexpr int kDarts = 64;
  Dice dice(seed);
  const Space& space = router.space();
  const Box bounds = BoundsRound(router.world(), start.point, range);
  const auto suits = [&](const std::optional<Spot>& spot) {
    return spot && Distance3d(start.point, spot->point) <= range && router.Connected(start, *spot);
  };
  for (int dart = 0; dart < kDarts; ++dart) {
    const std::optional<Spot> spot = ThrowDart(router, bounds, dice);
    if (suits(spot)) return spot->point;
  }
  Spot drawn = start;
  double met = 0;
  space.Survey(start.point, range, [&](const Spot& spot, double /*distance*/) {
    if (suits(spot) && dice.Roll() * ++met < 1) drawn = spot;
    return range;
  });
  const Point farthest = space.Walk(drawn, dice.PointIn(bounds)).end.point;
  const Spot end = space.Walk(drawn, Lerp(drawn.point, farthest, dice.Roll())).end;
  return suits(end) ? end.point : drawn.point;
}

}  // namespace wend
