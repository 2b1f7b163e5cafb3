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
  const Side* side() const { return &sides_[side_]; }
  Lattice at() const { return sides_[side_].from; }
  Lattice in() const { return at() - Before(side_).from; }
  Lattice out() const { return After(side_).from - at(); }
  bool wall_before() const { return Before(side_).beyond == kNone; }
  bool wall_after() const { return sides_[side_].beyond == kNone; }

  // Rounding can take it a little under nothing, or over a half turn.
  double Angle() const {
    const double angle = AngleBetween(AsPoint(out()), AsPoint(-in()));
    return angle < -std::numbers::pi / 2 ? angle + 2 * std::numbers::pi : angle;
  }

  // Each moves to the next wedge round the same point, through a side that is not a wall.
  void Back() { Enter(Before(side_).beyond, /*forward=*/false); }
  void Forth() { Enter(sides_[side_].beyond, /*forward=*/true); }

  // Moves to the other end of the wall that starts here, or else of the one that ends here.
  void FollowWall(bool forward) {
    while (forward ? !wall_after() : !wall_before()) forward ? Forth() : Back();
    side_ = static_cast<uint32_t>(&(forward ? After(side_) : Before(side_)) - sides_.data());
  }

 private:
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

// Calls meet(wedge) for each that it passes, some twice.
template <typename Meet>
std::optional<Turn> GoRound(const Floorplan& plan, uint32_t region, uint32_t side,
                            const Meet& meet) {
  Wedge wedge(plan, region, side);
  while (!wedge.wall_before()) {
    wedge.Back();
    if (wedge.region() == region) return std::nullopt;
    meet(wedge);
  }
  Turn turn = {.in = wedge.in(), .free_angle = 0, .least_face = kNone};
  for (;; wedge.Forth()) {
    meet(wedge);
    turn.free_angle += wedge.Angle();
    turn.least_face = std::min(turn.least_face, plan.OutlineOf(wedge.region()).face);
    if (wedge.wall_after()) break;
  }
  turn.out = wedge.out();
  return turn;
}

}  // namespace

std::optional<Turn> TurnAt(const Floorplan& plan, uint32_t region, uint32_t side) {
  return GoRound(plan, region, side, [](const Wedge& /*wedge*/) {});
}

double FreeAngleAt(const Floorplan& plan, const Spot& spot) {
  const std::span<const Side> sides = plan.SidesOf(spot.piece);
  const auto side = std::ranges::find(sides, spot.at, &Side::from);
  const std::optional<Turn> turn =
      side != sides.end() ? TurnAt(plan, spot.piece, side - sides.begin()) : std::nullopt;
  return turn ? turn->free_angle : 2 * std::numbers::pi;
}

void ForEachVertexAlongWalls(const Floorplan& plan, uint32_t region, Lattice from, double slack,
                             absl::FunctionRef<void(Lattice vertex, uint32_t region)> visit) {
  constexpr size_t kMostVertices = 64;
  const auto lies_between = [slack](Lattice point, Lattice one, Lattice other) {
    const Point nearest = NearestOnSegment(AsPoint(point), AsPoint(one), AsPoint(other));
    return Distance(AsPoint(point), nearest) <= slack;
  };
  const auto follow = [&](Wedge wedge, bool forward) {
    absl::InlinedVector<Lattice, 8> passed;
    const auto is_in_line = [&](Lattice vertex) { return lies_between(vertex, from, wedge.at()); };
    while (passed.size() < kMostVertices) {
      wedge.FollowWall(forward);
      if (!std::ranges::all_of(passed, is_in_line)) return;
      visit(wedge.at(), wedge.region());
      passed.push_back(wedge.at());
    }
  };
  // The wall may belong to a region beside this one, or to a sliver between.
  absl::InlinedVector<uint32_t, 8> near = {region};
  for (size_t i = 0; i < near.size(); ++i) {
    const std::span<const Side> sides = plan.SidesOf(near[i]);
    for (uint32_t side = 0; side < sides.size(); ++side) {
      const auto next = static_cast<uint32_t>((side + 1) % sides.size());
      if (!lies_between(from, sides[side].from, sides[next].from)) continue;
      if (sides[side].beyond == kNone) {
        follow(Wedge(plan, near[i], side), /*forward=*/true);
        follow(Wedge(plan, near[i], next), /*forward=*/false);
      } else if (!std::ranges::contains(near, sides[side].beyond)) {
        near.push_back(sides[side].beyond);
      }
    }
  }
}

std::vector<std::optional<Turn>> TurnsIn(const Floorplan& plan, uint32_t chunk) {
  const Outlines& outlines = plan.OutlinesOf(chunk);
  const Side* const first = outlines.sides.data();
  std::vector<std::optional<Turn>> turns(outlines.sides.size());
  std::vector<bool> known(turns.size());
  absl::InlinedVector<size_t, 16> met;
  const auto meet = [&](const Wedge& wedge) {
    if (plan.ChunkOf(wedge.region()) == chunk) met.push_back(wedge.side() - first);
  };
  for (uint32_t i = 0; i < outlines.outlines.size(); ++i) {
    const std::span<const Side> sides = outlines.outlines[i].sides;
    for (uint32_t side = 0; side < sides.size(); ++side) {
      if (known[&sides[side] - first]) continue;
      met.clear();
      const std::optional<Turn> turn = GoRound(plan, plan.FirstRegion(chunk) + i, side, meet);
      for (const size_t place : met) {
        turns[place] = turn;
        known[place] = true;
      }
    }
  }
  return turns;
}

}  // namespace wend::mesh
