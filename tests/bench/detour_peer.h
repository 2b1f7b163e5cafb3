#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/bench/levels.h"
#include "tests/bench/maps.h"

namespace wend::bench {

inline constexpr float kMarshCost = 4;

// Recast and Detour as a game links them: a level baked in tiles with the demo's settings, and a
// query with nodes enough never to give up.
class DetourPeer {
 public:
  enum class Kind {
    kPlain,
    kMarshy,     // Marshes are area 1, and cost kMarshCost.
    kTileCache,  // It takes crates, and has no detail heights.
  };

  DetourPeer(const HillTown& level, Kind kind);
  ~DetourPeer();

  // The mesh as Recast's demo saves it, so that Wend can load the very same one.
  std::string Save() const;
  int polygons() const;

  // Pairs that Detour can join, the same on every run.
  std::vector<Trip> RandomTrips(size_t count) const;

  // Nearest polygons, corridor and straight path. With `heights` the path has a point on the ground
  // wherever it passes from one polygon to the next. Empty if it falls short.
  void Find(const Trip& trip, bool heights, std::vector<Point>& points) const;
  // What the path of Find costs, by the areas that it crosses.
  double Cost(const Trip& trip) const;

  // Takes away the last crate, adds this one, and has the tile cache rebuild their tiles.
  void MoveCrate(const Box& crate);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace wend::bench
