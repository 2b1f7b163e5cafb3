#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "geometry/box.h"
#include "worlds/regions.h"
#include "worlds/space.h"
#include "worlds/sweep.h"

namespace wend {

inline constexpr std::array<Cone, 3> kAllRound = {
    {{{1, 0}, {-1, 2}}, {{-1, 2}, {-1, -2}}, {{-1, -2}, {1, 0}}}};

// The cones in which a cheapest path can leave `corner`, having come from a direction with `lean`.
absl::InlinedVector<Cone, 2> TautCones(const Corner& corner, float lean);

// The tangent visibility graph of a space where all ground costs the same: the graph half of a
// Space, for grids and meshes alike. A shortest line bends only at corners, and only round them, so
// it needs no hop that is not tangent to the corners at its ends. Spots' pieces are regions.
template <RegionMap Map>
class CornerGraph {
 public:
  // `map` must outlive the graph. `unit_cost` is the cost of one lattice unit of length.
  CornerGraph(const Map& map, double unit_cost) : map_(map), unit_cost_(unit_cost) {}

  Box Attach(const Spot& spot, std::vector<Hop>& hops) const {
    Sweep& sweep = ThreadSweep();
    sweep.Run(map_, spot.at, spot.piece, nullptr);
    for (const Corner* corner : sweep.corners()) {
      const Lattice back = spot.at - corner->at;
      if (corner->IsTangent(back)) hops.push_back({corner->node, CostOf(back), corner->Lean(back)});
    }
    return BoundsOf(sweep);
  }

  // `region` is any that has `from` on its edge.
  Box Expand(const Corner& from, uint32_t region, const Point* came_from,
             std::vector<Hop>& hops) const {
    Sweep& sweep = ThreadSweep();
    Box bounds;
    for (const Cone& cone : TautCones(from, came_from == nullptr ? 0 : Lean(from, *came_from))) {
      sweep.Run(map_, from.at, region, &cone);
      for (const Corner* corner : sweep.corners()) {
        const Lattice offset = corner->at - from.at;
        if (corner->IsTangent(offset) && corner->node != from.node)
          hops.push_back({corner->node, CostOf(offset)});
      }
      bounds.Include(BoundsOf(sweep));
    }
    return bounds;
  }

  double HopCost(const Spot& from, const Spot& to) const {
    const auto is_goal = [&to](uint32_t region) { return region == to.piece; };
    return Trace(map_, from.at, from.piece, to.at, is_goal) ? CostOf(to.at - from.at) : kInfinity;
  }

  bool MayBeTangent(const Corner& corner, Point towards) const {
    return corner.MayBeTangent(map_.ToLattice(towards) - corner.at);
  }

  float Lean(const Corner& corner, Point towards) const {
    return corner.Lean(map_.ToLattice(towards) - corner.at);
  }

 private:
  static Sweep& ThreadSweep() {
    thread_local Sweep sweep;
    return sweep;
  }

  double CostOf(Lattice offset) const {
    return unit_cost_ * std::sqrt(static_cast<double>(Dot(offset, offset)));
  }

  Box BoundsOf(const Sweep& sweep) const {
    return {map_.ToWorld(sweep.bounds().low), map_.ToWorld(sweep.bounds().high)};
  }

  const Map& map_;
  double unit_cost_;
};

}  // namespace wend
