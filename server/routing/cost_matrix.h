#pragma once

#include <optional>
#include <span>

#include "geometry/point.h"
#include "routing/router.h"
#include "runtime/job.h"

namespace wend {

// Fills `costs`, a row for each start, with the cost of the cheapest route to each goal: infinite
// if an end is blocked or there is none. The points must be finite. If `job` is cancelled the
// answer means nothing.
//
// With hub labels, goals are filed under their hubs once, and a start then meets only the goals
// that share a hub with it (Knopp et al., 2007). Without, the starts share a search from each goal.
void FindCostMatrix(const Router& router, std::span<const Point> starts,
                    std::span<const Point> goals, std::optional<double> snap_distance, Job& job,
                    std::span<float> costs);

}  // namespace wend
