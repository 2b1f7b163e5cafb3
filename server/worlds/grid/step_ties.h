#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "worlds/grid/footing.h"
#include "worlds/space.h"

namespace wend {

// Space::FindTie for steps.
//
// Hops in a row that use the same two directions make a stretch whose steps cost the same in any
// order. So the stretch round the blocked hop is flooded in those two directions alone, a word of
// cells at a time, and any way that comes to its end is as cheap as it was.
std::optional<size_t> FindStepTie(const Footing& footing, bool four_way, Cell start,
                                  std::vector<NodeId>& nodes, Cell goal, size_t hop);

}  // namespace wend
