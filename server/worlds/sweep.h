#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "geometry/lattice.h"
#include "worlds/regions.h"

namespace wend {

// The directions from `right` anticlockwise to `left`: more than none, and under 180 degrees.
struct Cone {
  Lattice right;
  Lattice left;

  bool Holds(Lattice direction) const {
    return (Cross(right, direction) | Cross(direction, left)) >= 0;
  }

  std::optional<Cone> Meet(const Cone& other) const {
    const Cone both = {Holds(other.right) ? other.right : right,
                       Holds(other.left) ? other.left : left};
    const bool overlap = other.Holds(both.right) && other.Holds(both.left);
    return overlap && Cross(both.right, both.left) > 0 ? std::optional(both) : std::nullopt;
  }
};

// Finds the corners that an eye sees, by triangular expansion (Bungiu et al., 2014): a cone passes
// from region to region, narrowed by each portal. A region is convex, so all of it that lies in the
// cone is in view. Cones of no width are dropped: what only they reach lies in line with a nearer
// corner, and a path through that corner is as short. Reuse one sweep to keep its memory.
class Sweep {
 public:
  // Calls see(corner, offset from the eye) for each corner in view within `cone`, or all round if
  // that is null; perhaps twice for one. `home` is a region that holds the eye.
  template <RegionMap Map, typename See>
  void Run(const Map& map, Lattice eye, uint32_t home, const Cone* cone, const See& see) {
    low_ = high_ = eye;
    homes_.assign(1, home);
    for (size_t i = 0; i < homes_.size(); ++i)
      LookRoundHome(map.RegionAt(homes_[i]), eye, cone, see);
    while (!views_.empty()) {
      const View view = views_.back();
      views_.pop_back();
      LookInto(map.RegionAt(view.region), view, eye, see);
    }
  }

  // Bounds on all that the last run saw.
  Lattice low() const { return low_; }
  Lattice high() const { return high_; }

 private:
  // No ray enters a convex region twice, but rounding can dent one. Each view remembers one region
  // behind it, renewed as its depth doubles (Brent's method), so that it cannot circle.
  struct View {
    Cone cone;
    uint32_t region;
    uint32_t behind;
    uint32_t depth;
  };

  template <typename See>
  void LookRoundHome(const Region& region, Lattice eye, const Cone* cone, const See& see) {
    Include(region);
    for (const Corner& corner : region.corners) {
      if (cone == nullptr || cone->Holds(corner.at - eye)) see(corner, corner.at - eye);
    }
    for (const Portal& portal : region.portals) {
      const Cone gap = {portal.right - eye, portal.left - eye};
      if (Cross(gap.right, gap.left) > 0) {
        const std::optional<Cone> through = cone == nullptr ? gap : gap.Meet(*cone);
        if (through) views_.push_back({*through, portal.beyond, portal.beyond, 1});
      } else if (Dot(gap.right, gap.left) <= 0 &&
                 std::ranges::find(homes_, portal.beyond) == homes_.end()) {
        homes_.push_back(portal.beyond);  // The eye is on the portal.
      }
    }
  }

  // The region lies beyond a line, so all directions here are within 180 degrees of each other.
  template <typename See>
  void LookInto(const Region& region, const View& view, Lattice eye, const See& see) {
    Include(region);
    const Cone& cone = view.cone;
    for (const Corner& corner : region.corners) {
      if (cone.Holds(corner.at - eye)) see(corner, corner.at - eye);
    }
    const uint32_t behind = std::has_single_bit(view.depth) ? view.region : view.behind;
    for (const Portal& portal : region.portals) {
      const Lattice right = portal.right - eye;
      const Lattice left = portal.left - eye;
      if (std::min({Cross(right, left), Cross(right, cone.left), Cross(cone.right, left)}) <= 0 ||
          portal.beyond == view.behind) {
        continue;
      }
      const Cone through = {Cross(cone.right, right) > 0 ? right : cone.right,
                            Cross(left, cone.left) > 0 ? left : cone.left};
      views_.push_back({through, portal.beyond, behind, view.depth + 1});
    }
  }

  void Include(const Region& region) {
    low_ = {std::min(low_.x, region.low.x), std::min(low_.y, region.low.y)};
    high_ = {std::max(high_.x, region.high.x), std::max(high_.y, region.high.y)};
  }

  std::vector<uint32_t> homes_;
  std::vector<View> views_;
  Lattice low_;
  Lattice high_;
};

// Follows the segment from `from`, in region `home`, to `to`, through every portal that it crosses
// or touches. Calls enter(region) on the way until that returns true, and returns whether it did.
template <RegionMap Map, typename Enter>
bool Trace(const Map& map, Lattice from, uint32_t home, Lattice to, const Enter& enter) {
  const Lattice ahead = to - from;
  absl::InlinedVector<uint32_t, 64> met = {home};
  for (size_t i = 0; i < met.size(); ++i) {
    if (enter(met[i])) return true;
    for (const Portal& portal : map.RegionAt(met[i]).portals) {
      const Lattice right = portal.right - from;
      const Lattice left = portal.left - from;
      const int64_t past_right = Cross(right, ahead);
      const int64_t short_of_left = Cross(ahead, left);
      if ((past_right | short_of_left) < 0) continue;
      const int64_t start_inside = Cross(right, left);
      const int64_t end_inside = Cross(portal.right - to, portal.left - to);
      if (start_inside < 0 || end_inside > 0) continue;
      if (start_inside == 0 && end_inside == 0) {  // In line: they must overlap.
        const Lattice along = left - right;
        const int64_t at_from = -Dot(right, along);
        const int64_t at_to = Dot(to - portal.right, along);
        if (std::max(at_from, at_to) < 0 || std::min(at_from, at_to) > Dot(along, along)) continue;
      }
      // Only a touch leads back to a region, or else a dent, which the odd look is enough to catch.
      const bool look = past_right == 0 || short_of_left == 0 || std::has_single_bit(met.size());
      if (!look || std::ranges::find(met, portal.beyond) == met.end()) met.push_back(portal.beyond);
    }
  }
  return false;
}

}  // namespace wend
