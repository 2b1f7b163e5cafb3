#include "worlds/mesh/walls.h"

#include <algorithm>
#include <numbers>

#include "worlds/mesh/arc.h"

namespace wend::mesh {
namespace {

// The angle that one region takes up at the start of one of its sides.
class Wedge {
 public:
  Wedge(const Floorplan& plan, uint32_t region, uint32_t side)
      : plan_(&plan), region_(region), sides_(plan.SidesOf(region)), side_(side) {}

  uint32_t region() const { return region_; }
  Lattice in() const { return at() - Before(side_).from; }
  Lattice out() const { return After(side_).from - at(); }
  bool wall_before() const { return Before(side_).beyond == kNone; }
  bool wall_after() const { return sides_[side_].beyond == kNone; }

  // Rounding can take it a little under nothing, or over a half turn.
  double Angle() const {
    const double angle = AngleBetween(Loose(out()), Loose(-in()));
    return angle < -std::numbers::pi / 2 ? angle + 2 * std::numbers::pi : angle;
  }

  // Each moves to the next wedge round the same point, through a side that is not a wall.
  void Back() { Enter(Before(side_).beyond, /*forward=*/false); }
  void Forth() { Enter(sides_[side_].beyond, /*forward=*/true); }

 private:
  Lattice at() const { return sides_[side_].from; }
  const Side& Before(uint32_t i) const { return sides_[i == 0 ? sides_.size() - 1 : i - 1]; }
  const Side& After(uint32_t i) const { return sides_[i + 1 == sides_.size() ? 0 : i + 1]; }

  void Enter(uint32_t region, bool forward) {
    const Lattice point = at();
    const uint32_t left = std::exchange(region_, region);
    sides_ = plan_->SidesOf(region);
    side_ = 0;
    while (side_ + 1 < sides_.size() &&
           (at() != point || (forward ? Before(side_) : sides_[side_]).beyond != left)) {
      ++side_;
    }
  }

  const Floorplan* plan_;
  uint32_t region_;
  std::span<const Side> sides_;
  uint32_t side_;
};

}  // namespace

std::optional<Turn> TurnAt(const Floorplan& plan, uint32_t region, uint32_t side) {
  Wedge wedge(plan, region, side);
  while (!wedge.wall_before()) {
    wedge.Back();
    if (wedge.region() == region) return std::nullopt;
  }
  Turn turn = {.in = wedge.in(), .free_angle = 0, .least_face = kNone};
  for (;; wedge.Forth()) {
    turn.free_angle += wedge.Angle();
    turn.least_face = std::min(turn.least_face, plan.RoomAt(wedge.region()).face);
    if (wedge.wall_after()) break;
  }
  turn.out = wedge.out();
  return turn;
}

}  // namespace wend::mesh
