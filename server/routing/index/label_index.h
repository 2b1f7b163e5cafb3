#pragma once

#include <memory>

#include "routing/index/index.h"
#include "routing/index/numbering.h"
#include "search/budget.h"
#include "search/hub_labels.h"

namespace wend {

// Null if they outgrow `budget`.
std::shared_ptr<const HubLabels> BuildLabels(const Network& network, const NumberedGraph& graph,
                                             Budget& budget);

// An index that answers from hub labels: attach each end to a few nodes, join their labels, and
// unpack the best pair.
std::unique_ptr<const Index> MakeLabelIndex(std::shared_ptr<const Network> network,
                                            std::shared_ptr<const NumberedGraph> graph,
                                            std::shared_ptr<const HubLabels> labels);

// The same, with patches that store what the ends attach to. Null if the space has none, or if even
// their gates and the labels together outgrow `budget`.
std::unique_ptr<const Index> BuildPatchedIndex(std::shared_ptr<const Network> network,
                                               std::shared_ptr<const NumberedGraph> graph,
                                               std::shared_ptr<const HubLabels> labels,
                                               Budget& budget);

}  // namespace wend
