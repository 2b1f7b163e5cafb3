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

// A hop is walked in two legs, by the same cells from either end: a spine, which is a diagonal or
// for four-way moves a column, and a straight rest. This gives the first, which may be nothing.
inline Cell FirstLegOf(Cell hop, bool four_way) {
  const int across = four_way ? 0 : std::min(std::abs(hop.x), std::abs(hop.y));
  const int down = four_way ? std::abs(hop.y) : across;
  const Cell spine = {hop.x < 0 ? -across : across, hop.y < 0 ? -down : down};
  return {hop.y > 0 ? spine.x : hop.x - spine.x, hop.y > 0 ? spine.y : hop.y - spine.y};
}

// The cells, as nodes, where a run of hops starts, turns and ends. They last until this thread's
// next call. Whether a route turns at a node is too irregular to predict, so this works on many
// hops at once, with no branch.
std::span<const uint32_t> TurnsOf(Cell start, std::span<const NodeId> nodes, Cell goal,
                                  bool four_way);

}  // namespace wend
