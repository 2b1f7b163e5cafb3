#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "worlds/mesh/sight_space.h"
#include "worlds/sweep.h"

namespace wend::mesh {

// A shortest path map (Mitchell, 1987), filled in as Dijkstra's algorithm settles its sources. Each
// region keeps the cones in which sources see it. The last hop of a cheapest path is in one of
// them, so a spot is priced with no sweep of its own. A sweep stops at a region that is past the
// budget, or all of which is already known to cost less. For one thread.
class PathMap {
 public:
  struct Arrival {
    double cost = kInfinity;
    uint32_t source = 0;  // They are numbered as they are added.
  };

  // `space` must outlive this.
  PathMap(const SightSpace& space, double budget)
      : space_(space), unit_cost_(space.unit_cost()), budget_(budget) {}

  // Each adds a source that costs `cost` to reach, and does as Space::Attach or Space::Expand, less
  // the hops that cannot be of use.
  Box Attach(const Spot& spot, double cost, std::vector<Hop>& hops);
  Box Expand(NodeId node, const Point* came_from, double cost, std::vector<Hop>& hops);

  // A cost that is over the budget may not be the least.
  Arrival At(const Spot& spot) const;

 private:
  struct Source {
    Lattice at;
    double cost;
  };
  struct Window {
    Cone cone;  // Zero, which holds every direction, where the source is in the region.
    uint32_t source;
    uint32_t next;  // Of its region.
  };
  struct Known {
    uint32_t first_window = kNone;
    double dearest = kInfinity;  // No spot of the region costs more.
  };
  class Unbeaten;

  // These are for the latest source.
  void Look(uint32_t home, const Cone* cone, std::vector<Hop>& hops, Box& bounds);
  bool IsBeaten(uint32_t number, const Region& region) const;
  void Open(uint32_t number, const Cone& cone);
  double CostTo(const Source& source, Lattice at) const;

  const SightSpace& space_;
  double unit_cost_;
  double budget_;
  Sweep sweep_;
  std::vector<Source> sources_;
  std::vector<Window> windows_;
  absl::flat_hash_map<uint32_t, Known> regions_;
};

}  // namespace wend::mesh
