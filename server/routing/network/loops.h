#pragma once

#include <vector>

#include "worlds/space.h"

namespace wend {

// Cuts out of a route each stretch that comes back to where it began. Where hops cost nothing, such
// a stretch ties with the way past it. Unless `any_node`, only those from a port are looked for.
void EraseLoops(std::vector<NodeId>& nodes, bool any_node);

}  // namespace wend
