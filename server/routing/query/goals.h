#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "geometry/zone.h"
#include "routing/network/snapping.h"
#include "routing/path.h"
#include "routing/route.h"
#include "routing/router.h"

namespace wend {

// The spots where a query's path may end.
class Goals {
 public:
  struct Origin {
    uint32_t index = 0;  // Into PathQuery::goals.
    bool moved = false;
  };

  // `query` must be sound, and its obstacle, if it has one, in the router's world.
  Goals(const Router& router, const PathQuery& query, double snap_distance, Job& job);

  // Empty if the goal is blocked.
  std::span<const Spot> spots() const { return spots_; }
  Origin OriginOf(uint32_t spot) const { return origins_[spot]; }

  // What a partial path should come as near to as it can.
  std::span<const Point> aims() const { return aims_; }

  // Which goal `start` is already in range of, if any.
  std::optional<uint32_t> Reached(const Spot& start) const;

  // A route to a zone leads to one of a few spots round its edge. This gives the spots where the
  // straight ways in end, from the places that could come last on a route near that one.
  std::vector<Spot> StraightWaysIn(const Spot& start, const Route& route) const;

 private:
  void AddZone(const Zone& zone, uint32_t index);
  void AddPoint(Point point, double snap_distance, uint32_t index);

  const Network& network_;
  Spots spots_;
  absl::InlinedVector<Origin, 2> origins_;
  absl::InlinedVector<Point, 1> aims_;
  std::vector<std::pair<Zone, uint32_t>> zones_;
};

}  // namespace wend
