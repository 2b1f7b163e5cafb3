#include "worlds/mesh/skim.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wend::mesh {
namespace {

// Where `from` is a vertex: the region round it that a line sets out into, if that runs along no
// border. Otherwise the spot's own.
uint32_t RegionAhead(const Floorplan& plan, const Spot& from, Lattice ahead) {
  constexpr int kMostSteps = 16;
  for (const bool anticlockwise : {true, false}) {
    uint32_t region = from.piece;
    for (int step = 0; step < kMostSteps && region != kNone; ++step) {
      const std::span<const Side> sides = plan.SidesOf(region);
      const auto out = std::ranges::find(sides, from.at, &Side::from);
      if (out == sides.end()) return from.piece;
      const Side& in = out == sides.begin() ? sides.back() : out[-1];
      const Side& next = out + 1 == sides.end() ? sides.front() : out[1];
      if (Cross(ahead, next.from - from.at) < 0 && Cross(ahead, in.from - from.at) > 0)
        return region;
      region = anticlockwise ? in.beyond : out->beyond;
    }
  }
  return from.piece;
}

// The side that a line leaves a region by, and that side's end. Null if the line has no such side,
// or several, or passes a vertex other than its `start` with a cross product of `close` or less.
std::pair<const Side*, Lattice> WayOut(std::span<const Side> sides, Lattice start, Lattice ahead,
                                       int64_t close) {
  size_t next = 0;
  size_t exits = 0;
  int64_t before = Cross(ahead, sides.back().from - start);
  // Which side it is cannot be predicted, so it is found with no branch.
  for (size_t i = 0; i < sides.size(); ++i) {
    const int64_t aside = Cross(ahead, sides[i].from - start);
    if (std::abs(aside) <= close && sides[i].from != start) return {};
    const size_t leaves = static_cast<size_t>(before < 0) & static_cast<size_t>(aside > 0);
    next += leaves * i;
    exits += leaves;
    before = aside;
  }
  if (exits != 1) return {};
  return {&sides[next + sides.size() * static_cast<size_t>(next == 0) - 1], sides[next].from};
}

}  // namespace

uint32_t Skim(const Floorplan& plan, const Spot& from, Lattice to, std::vector<Leg>* legs) {
  const Frame& frame = plan.surface().frame();
  const auto tolerance = static_cast<int64_t>(std::min(frame.ToUnits(frame.tolerance()), 1e9)) + 1;
  const auto close_to = [tolerance](Lattice line) {
    return tolerance * (int64_t{std::abs(line.x)} + std::abs(line.y));
  };
  const Lattice ahead = to - from.at;
  uint32_t region = RegionAhead(plan, from, ahead);
  for (double reached = 0;;) {
    const auto [side, end] = WayOut(plan.SidesOf(region), from.at, ahead, close_to(ahead));
    if (side == nullptr || side->beyond == kNone) return region;
    const Lattice along = end - side->from;
    const int64_t to_portal = Cross(side->from - from.at, along);
    const int64_t to_goal = Cross(ahead, along);
    const double share = static_cast<double>(to_portal) / static_cast<double>(to_goal);
    if (to_goal - to_portal <= close_to(along) || share <= reached) return region;
    if (legs != nullptr) legs->push_back({region, reached, share});
    reached = share;
    region = side->beyond;
  }
}

}  // namespace wend::mesh
