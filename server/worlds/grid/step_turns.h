#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "worlds/grid/cells.h"
#include "worlds/space.h"

namespace wend {

inline Cell DirectionOf(Cell offset) {
  return {std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)};
}

// A hop is walked in two legs: a spine, which is a diagonal or for four-way moves a column, and a
// straight rest. Either may be nothing. In their usual order, they pass the same cells from either
// end. This gives the first.
inline Cell FirstLegOf(Cell hop, bool four_way) {
  const int diagonal = std::min(std::abs(hop.x), std::abs(hop.y));
  const Cell spine = four_way ? Cell{0, hop.y} : DirectionOf(hop) * diagonal;
  return hop.y > 0 ? spine : hop - spine;
}

// The cells, as nodes, where a run of hops starts, turns and ends. They last until this thread's
// next call. If legs may be walked in `any_order`, they take one that saves turns. Whether a route
// turns at a node is too irregular to predict, so this works on many hops at once, with no branch.
std::span<const int32_t> TurnsOf(Cell start, std::span<const NodeId> nodes, Cell goal,
                                 bool four_way, bool any_order);

}  // namespace wend
