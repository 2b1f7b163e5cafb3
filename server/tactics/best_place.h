#pragma once

#include "absl/functional/function_ref.h"
#include "runtime/job.h"
#include "tactics/area_search.h"

namespace wend {

// Costs that differ by no more than this share are a tie.
inline constexpr double kTie = 1e-9;

// A mesh must be flooded to this many times the budget, to tell how far over it a place is.
inline constexpr double kMeshOverreach = 1.25;

// What a place is like to end at. Along a walk, neither number may change by more than the walk
// costs.
struct Score {
  double merit = -kInfinity;  // The more the better.
  double shortfall = 0;       // Above 0 if the place will not do.
};

struct Objective {
  absl::FunctionRef<Score(const Spot& spot, double cost)> judge;
  double budget;     // The most that the place may cost.
  double ceiling;    // No place that will do has more merit.
  double least = 0;  // On a grid or a graph, places that cost less are passed over.
};

// The place of most merit, or else the start. On a grid or a graph it tries every cell or node.
//
// On a mesh it is by branch and bound (Piyavskii, 1972). No spot of a convex piece is better than
// its middle by more than the walk between them costs. So the piece that could be best is halved,
// until none could beat the best so far by 0.5% of its merit, or of the budget if that is less.
ReachedSpot FindBestPlace(const AreaSearch& search, const Objective& objective, Job& job);

}  // namespace wend
