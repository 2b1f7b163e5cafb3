#pragma once

#include <memory>

#include "routing/index.h"
#include "routing/numbering.h"
#include "search/budget.h"

namespace wend {

// An index that searches the network's stored graph, guided by landmarks. Null if it outgrows
// `budget`.
std::unique_ptr<const Index> BuildLandmarkIndex(std::shared_ptr<const Network> network,
                                                std::shared_ptr<const NumberedGraph> graph,
                                                Budget& budget);

}  // namespace wend
