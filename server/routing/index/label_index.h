#pragma once

#include <memory>

#include "routing/index/index.h"
#include "routing/index/numbering.h"
#include "search/budget.h"

namespace wend {

// An index that answers from hub labels: attach each end to a few nodes, join their labels, and
// unpack the best pair. Null if the labels outgrow `budget`. If its patches and labels together
// outgrow `patch_budget`, it keeps only the patches' gates, or failing that no patches.
std::unique_ptr<const Index> BuildLabelIndex(std::shared_ptr<const Network> network,
                                             std::shared_ptr<const NumberedGraph> graph,
                                             Budget& budget, Budget& patch_budget);

}  // namespace wend
