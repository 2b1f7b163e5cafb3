#pragma once

#include <memory>
#include <optional>

#include "routing/index/index.h"
#include "routing/index/numbering.h"
#include "search/budget.h"
#include "search/hierarchy.h"

namespace wend {

// An index that searches the network's stored graph: through `hierarchy` if there is one, and
// otherwise guided by landmarks, which also give its bounds. Null if it outgrows `budget`.
std::unique_ptr<const Index> BuildLandmarkIndex(std::shared_ptr<const Network> network,
                                                std::shared_ptr<const NumberedGraph> graph,
                                                std::optional<Hierarchy> hierarchy, Budget& budget);

}  // namespace wend
