#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "search/hub_labels.h"

// The inner loops of cutting step patches, in the widest vector instructions that the processor
// has. All give the same bits on every processor.
namespace wend {

// A cost for each cell of a block.
using BlockCosts = std::array<float, 64>;

// Lowers each cell's `least` to that of the best entry there. `costs` are by gate.
void LowerToBest(std::span<const HubEntry> entries, const BlockCosts* costs, BlockCosts& least);

// The cells at which `costs` and `distance` come to `limits` at most, as bits.
uint64_t CellsWithin(const BlockCosts& costs, float distance, const BlockCosts& limits);

}  // namespace wend
