#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "search/budget.h"
#include "worlds/corner_graph.h"
#include "worlds/patches.h"
#include "worlds/regions.h"
#include "worlds/sweep.h"

namespace wend {

// The region that holds a spot.
using RegionFinder = std::function<uint32_t(const Spot&)>;

// The corners of the part of a region that is within a box, to the nearest point; none if there is
// no such part.
using Rim = absl::InlinedVector<Lattice, 8>;
using RimFinder = std::function<Rim(uint32_t region, const LatticeBox& box)>;

// Which corners see into which regions, and through what cones: Space::Attach turned inside out.
class Sightings {
 public:
  struct Eye {
    Corner corner;
    bool is_guest;  // And so has no wall.
  };
  struct Sighting {
    uint32_t eye;
    Cone cone;
  };
  struct Seen {
    uint32_t id;
    LatticeBox bounds;
    std::vector<Sighting> sightings;
  };

  void AddRegion(uint32_t id, const Region& region);

  void AddEye(const Eye& eye) { eyes_.push_back(eye); }
  // Notes what `sweep` saw from the last eye added, within `cone`.
  void Note(const Sweep& sweep, const Cone& cone);

  size_t bytes() const { return count_ * sizeof(Sighting); }
  std::span<const Eye> eyes() const { return eyes_; }
  std::span<const Seen> regions() const { return regions_; }

 private:
  std::vector<Eye> eyes_;
  std::vector<Seen> regions_;
  absl::flat_hash_map<uint32_t, uint32_t> places_;  // Of regions, by id.
  std::vector<Sweep::View> views_;
  size_t count_ = 0;
};

// A patch is the part of a region in one box of a grid over it, and its gates are cones of sight.
std::unique_ptr<PatchCutter> CutCornerPatches(Sightings sightings, RegionFinder find_region,
                                              double unit_cost, RimFinder find_rim);

// Space::CutPatches for a space with a CornerGraph. `regions` are all of the map's. The patches
// keep `find_region`. `unit_cost` is the cost of one lattice unit of length. Regions that
// fill their bounds need no `find_rim`.
template <RegionMap Map>
std::unique_ptr<PatchCutter> CutCornerPatches(const Map& map, std::span<const uint32_t> regions,
                                              RegionFinder find_region, double unit_cost,
                                              std::span<const Guest> guests, Budget& budget,
                                              RimFinder find_rim = nullptr) {
  Sightings sightings;
  for (const uint32_t id : regions) sightings.AddRegion(id, map.RegionAt(id));
  Sweep sweep;
  const auto look = [&](const Sightings::Eye& eye, uint32_t home, std::span<const Cone> cones) {
    sightings.AddEye(eye);
    for (const Cone& cone : cones) {
      sweep.Run(map, eye.corner.at, home, &cone);
      sightings.Note(sweep, cone);
      budget.Spend(64 * sweep.views().size());
    }
    return budget.Spend(1) && sightings.bytes() <= budget.bytes();
  };
  absl::flat_hash_set<NodeId> looked;
  for (const uint32_t id : regions) {
    for (const Corner& corner : map.RegionAt(id).corners) {
      if (looked.insert(corner.node).second && !look({corner, false}, id, TautCones(corner, 0)))
        return nullptr;
    }
  }
  for (const Guest& guest : guests) {
    const Corner place = {.at = guest.spot.at, .node = guest.node};
    if (!look({place, true}, find_region(guest.spot), kAllRound)) return nullptr;
  }
  return CutCornerPatches(std::move(sightings), std::move(find_region), unit_cost,
                          std::move(find_rim));
}

}  // namespace wend
