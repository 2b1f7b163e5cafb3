#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "search/hub_labels.h"

// The inner loops of patches, in the widest vector instructions that the processor has. All give
// the same bits on every processor. A hop that does not exist costs infinity.
namespace wend {

// The Price functions work on whole vectors, so they read and write up to this many items too far.
inline constexpr size_t kGateLanes = 16;

// Gates that are seen in a straight line, as runs of floats: the x and then the y of each. The
// first `narrow` are seen only from within a cone, and there follow the x and y of their cones'
// right edges, and then of their left ones, all of length 1.
struct SightGates {
  const float* floats;
  size_t count;
  size_t narrow;
};
// A point may lie outside a cone by `slack`.
void PriceSightGates(const SightGates& gates, float x, float y, float slack, float* costs);

// Gates that are reached by steps from the cells of a block.
struct StepGates {
  const uint32_t* places;  // Each a cell's x, and in the high half its y.
  const uint32_t* cells;   // The bit `bit` of each is set if the cell being priced attaches to it.
  size_t count;
  int bit;
  float straight;  // The cost of a step,
  float aside;     // and what going one cell aside as well adds.
};
void PriceStepGates(const StepGates& gates, int x, int y, float* costs);

// A cost for each cell of a block.
using BlockCosts = std::array<float, 64>;

// Lowers each cell's `least` to that of the best entry there. `costs` are by gate.
void LowerToBest(std::span<const HubEntry> entries, const BlockCosts* costs, BlockCosts& least);

// The cells at which `costs` and `distance` come to `limits` at most, as bits.
uint64_t CellsWithin(const BlockCosts& costs, float distance, const BlockCosts& limits);

}  // namespace wend
