#pragma once

#include <span>
#include <vector>

#include "tests/bench/maps.h"

namespace wend::bench {

struct PeerRun {
  std::vector<double> costs;
  double seconds_a_path;  // Building the graph is not counted.
};

// Boost.Graph's A*, with the octile estimate, on a compressed graph of the map's cells. It resets
// only the cells that a search touched, as a careful user would.
PeerRun RunBoostAstar(const Map& map, std::span<const Trip> trips);

}  // namespace wend::bench
