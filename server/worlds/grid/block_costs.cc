#include "worlds/grid/block_costs.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "worlds/grid/block_costs.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wend::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using BlockReals = hn::CappedTag<float, 16>;

void LowerLanes(std::span<const HubEntry> entries, const BlockCosts* costs, BlockCosts& least) {
  const BlockReals reals;
  for (const HubEntry entry : entries) {
    for (size_t i = 0; i < least.size(); i += Lanes(reals)) {
      const auto cost = Add(LoadU(reals, &costs[entry.gate()][i]), Set(reals, entry.distance()));
      StoreU(Min(LoadU(reals, &least[i]), cost), reals, &least[i]);
    }
  }
}

uint64_t WithinLanes(const BlockCosts& costs, float distance, const BlockCosts& limits) {
  const BlockReals reals;
  uint64_t cells = 0;
  for (size_t i = 0; i < costs.size(); i += Lanes(reals)) {
    std::array<uint8_t, 8> within{};
    StoreMaskBits(reals,
                  Le(Add(LoadU(reals, &costs[i]), Set(reals, distance)), LoadU(reals, &limits[i])),
                  within.data());
    cells |= (uint64_t{within[1]} << 8 | within[0]) << i;
  }
  return cells;
}

}  // namespace wend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend {

HWY_EXPORT(LowerLanes);
HWY_EXPORT(WithinLanes);

void LowerToBest(std::span<const HubEntry> entries, const BlockCosts* costs, BlockCosts& least) {
  HWY_DYNAMIC_DISPATCH(LowerLanes)(entries, costs, least);
}

uint64_t CellsWithin(const BlockCosts& costs, float distance, const BlockCosts& limits) {
  return HWY_DYNAMIC_DISPATCH(WithinLanes)(costs, distance, limits);
}

}  // namespace wend
#endif
