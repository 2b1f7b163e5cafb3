#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "geometry/lattice.h"
#include "worlds/regions.h"

namespace wend {

// Quicker than std::has_single_bit where the processor is not known to count bits.
inline bool IsPowerOfTwo(size_t value) { return (value & (value - 1)) == 0; }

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

// Whether a portal passes within about `reach` of the point from which its ends are measured.
inline bool PassesNear(Lattice right, Lattice left, int64_t reach) {
  const int64_t close = reach * (int64_t{std::abs(left.x - right.x)} + std::abs(left.y - right.y));
  return std::abs(Cross(right, left)) <= close && Dot(right, left) <= close + reach * reach;
}

// Finds what an eye sees, by triangular expansion (Bungiu et al., 2014): a cone passes from region
// to region, narrowed by each portal. A region is convex, so all of it that lies in the cone is in
// view. Cones of no width are dropped: what only they reach lies in line with a nearer corner, and
// a path through that corner is as short. Reuse one sweep to keep its memory.
class Sweep {
 public:
  struct View {
    Cone cone;
    uint32_t region;
    // No ray enters a convex region twice, but rounding can dent one. Each view remembers a region
    // behind it, renewed as its depth doubles (Brent's method), so that it cannot circle.
    uint32_t behind;
    uint32_t depth;
    uint32_t waits = 0;  // How often it has gone to the back of the queue.
  };

  // Looks within `cone`, or all round if that is null. `home` is a region that holds the eye.
  template <RegionMap Map>
  void Run(const Map& map, Lattice eye, uint32_t home, const Cone* cone) {
    bounds_ = {eye, eye};
    view_count_ = corner_count_ = 0;
    homes_.assign(1, home);
    for (size_t done = 0; done < homes_.size();)
      LookRoundHome<Map::kRounding>(map.RegionAt(homes_[done++]), eye, cone);
    size_t kept = 0;
    for (size_t i = 0; i < view_count_; ++i) {
      // Parts of a cone that went through neighbouring portals often meet again at once.
      if (i + 1 < view_count_ && Rejoin(views_[i], views_[i + 1])) continue;
      const Region region = map.RegionAt(views_[i].region);
      if (region.has_open_vertex && IsHalf(views_[i].cone, region, eye) && AwaitOtherHalf(i))
        continue;
      if (kept >= kManyViews && IsRepeat(i)) continue;
      views_[kept++] = views_[i];
      LookInto(region, views_[i], eye);
    }
    view_count_ = kept;
    if (kept > kManyViews) taken_.clear();
  }

  // What the last run saw: the regions that hold the eye, the views into others, the corners in
  // view (some perhaps twice), and bounds on it all.
  std::span<const uint32_t> homes() const { return homes_; }
  std::span<const View> views() const { return {views_.data(), view_count_}; }
  std::span<const Corner* const> corners() const { return {corners_.data(), corner_count_}; }
  const LatticeBox& bounds() const { return bounds_; }

 private:
  // Circles that branch can slip past `behind`, so a run that has grown long keeps a full record.
  static constexpr size_t kManyViews = size_t{1} << 14;
  bool IsRepeat(size_t i) {
    const auto [right, left] = views_[i].cone;
    return !taken_.emplace(views_[i].region, right.x, right.y, left.x, left.y).second;
  }

  static bool Rejoin(const View& view, View& next) {
    if (view.region != next.region) return false;
    if (view.cone.left == next.cone.right) {
      next.cone.right = view.cone.right;
    } else if (view.cone.right == next.cone.left) {
      next.cone.left = view.cone.left;
    } else {
      return false;
    }
    // What lies behind one half may lie ahead of the other.
    if (next.behind != view.behind) next.behind = next.region;
    return true;
  }

  // A vertex with no wall splits a cone, and the halves go round it to the region behind it. They
  // must be joined there, or on a fine mesh each region would be looked into many times.
  static bool IsHalf(const Cone& cone, const Region& region, Lattice eye) {
    for (const Portal& portal : region.portals) {
      const Lattice right = portal.right - eye;
      const Lattice left = portal.left - eye;
      const bool on_left = Same(left, cone.left);
      if ((on_left || Same(right, cone.right)) && Cross(right, left) < 0 &&
          !std::ranges::contains(region.corners, on_left ? portal.left : portal.right,
                                 &Corner::at)) {
        return true;
      }
    }
    return false;
  }

  // Joins a view to its other half, which lies near it in the queue, or else queues it again.
  // Returns false if it has waited long enough.
  bool AwaitOtherHalf(size_t i) {
    constexpr size_t kNear = 6;
    constexpr uint32_t kMostWaits = 8;
    View view = views_[i];
    for (size_t other = i + 2; other < std::min(i + kNear, view_count_); ++other) {
      if (Rejoin(view, views_[other])) return true;
    }
    if (++view.waits > kMostWaits) return false;
    if (view_count_ == views_.size()) views_.resize(2 * view_count_);
    views_[view_count_++] = view;
    return true;
  }

  // Within rounding of a portal it is not known which side the eye is on, so both are homes.
  template <int kRounding>
  void LookRoundHome(const Region& region, Lattice eye, const Cone* cone) {
    Enter(region);
    for (const Corner& corner : region.corners) {
      if (cone == nullptr || cone->Holds(corner.at - eye)) corners_[corner_count_++] = &corner;
    }
    for (const Portal& portal : region.portals) {
      const Cone gap = {portal.right - eye, portal.left - eye};
      const bool near = kRounding > 0 && PassesNear(gap.right, gap.left, kRounding);
      if (!near && Cross(gap.right, gap.left) > 0) {
        const std::optional<Cone> through = cone == nullptr ? gap : gap.Meet(*cone);
        if (through) views_[view_count_++] = {*through, portal.beyond, portal.beyond, 1};
      } else if ((near || Dot(gap.right, gap.left) <= 0) &&
                 !std::ranges::contains(homes_, portal.beyond)) {
        homes_.push_back(portal.beyond);  // The eye is on the portal.
      }
    }
  }

  // The region lies beyond a line, so all directions here are within 180 degrees of each other.
  // Which corners and portals pass cannot be predicted, so each is written and then kept or not.
  void LookInto(const Region& region, View view, Lattice eye) {
    Enter(region);
    const Cone cone = view.cone;
    size_t count = corner_count_;
    for (const Corner& corner : region.corners) {
      const Lattice offset = corner.at - eye;
      corners_[count] = &corner;
      // One that is the very end of a portal passed was seen from before that portal.
      count += static_cast<size_t>(cone.Holds(offset)) &
               static_cast<size_t>(!Same(offset, cone.right)) &
               static_cast<size_t>(!Same(offset, cone.left));
    }
    corner_count_ = count;
    count = view_count_;
    const uint32_t behind = IsPowerOfTwo(view.depth) ? view.region : view.behind;
    for (const Portal& portal : region.portals) {
      const Lattice right = portal.right - eye;
      const Lattice left = portal.left - eye;
      views_[count] = {{Either(Cross(cone.right, right) > 0, right, cone.right),
                        Either(Cross(left, cone.left) > 0, left, cone.left)},
                       portal.beyond,
                       behind,
                       view.depth + 1};
      const int64_t signs =
          (Cross(right, left) - 1) | (Cross(right, cone.left) - 1) | (Cross(cone.right, left) - 1);
      count += static_cast<size_t>(signs >= 0) & static_cast<size_t>(portal.beyond != view.behind);
    }
    view_count_ = count;
  }

  static bool Same(Lattice one, Lattice other) {
    return std::bit_cast<uint64_t>(one) == std::bit_cast<uint64_t>(other);
  }
  static Lattice Either(bool first, Lattice one, Lattice other) {
    const uint64_t mask = -static_cast<uint64_t>(first);
    return std::bit_cast<Lattice>((std::bit_cast<uint64_t>(one) & mask) |
                                  (std::bit_cast<uint64_t>(other) & ~mask));
  }

  // Makes room for all that the region can add.
  void Enter(const Region& region) {
    bounds_.Include(region.bounds);
    if (view_count_ + region.portals.size() > views_.size())
      views_.resize(2 * view_count_ + region.portals.size());
    if (corner_count_ + region.corners.size() > corners_.size())
      corners_.resize(2 * corner_count_ + region.corners.size());
  }

  std::vector<uint32_t> homes_;
  std::vector<View> views_;
  size_t view_count_ = 0;
  absl::flat_hash_set<std::tuple<uint32_t, int32_t, int32_t, int32_t, int32_t>> taken_;
  std::vector<const Corner*> corners_;
  size_t corner_count_ = 0;
  LatticeBox bounds_;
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
      // Round a corner at either end, the way may lead through portals that face any way.
      if (portal.right == from || portal.left == from || portal.right == to || portal.left == to ||
          (Map::kRounding > 0 &&
           (PassesNear(right, left, Map::kRounding) ||
            PassesNear(portal.right - to, portal.left - to, Map::kRounding)))) {
        if (!std::ranges::contains(met, portal.beyond)) met.push_back(portal.beyond);
        continue;
      }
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
      // Only a touch leads back to a region, or else a dent, which the odd look nearly always
      // catches.
      const bool look =
          past_right == 0 || short_of_left == 0 || IsPowerOfTwo(met.size()) || met.size() > 4096;
      if (!look || !std::ranges::contains(met, portal.beyond)) met.push_back(portal.beyond);
    }
  }
  return false;
}

}  // namespace wend
