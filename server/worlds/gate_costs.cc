#include "worlds/gate_costs.h"

#include <limits>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "worlds/gate_costs.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wend::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using GateReals = hn::CappedTag<float, kGateLanes>;

void SightGateLanes(const SightGates& gates, float x, float y, float slack, float* costs) {
  const GateReals reals;
  const auto [floats, count, narrow] = gates;
  const float* const edges = floats + 2 * count;
  for (size_t i = 0; i < count; i += Lanes(reals)) {
    const auto across = Sub(Set(reals, x), LoadU(reals, floats + i));
    const auto down = Sub(Set(reals, y), LoadU(reals, floats + count + i));
    auto cost = Sqrt(Add(Mul(across, across), Mul(down, down)));
    if (i < narrow) {
      const auto past_right =
          Sub(Mul(LoadU(reals, edges + i), down), Mul(LoadU(reals, edges + narrow + i), across));
      const auto short_of_left = Sub(Mul(LoadU(reals, edges + 3 * narrow + i), across),
                                     Mul(LoadU(reals, edges + 2 * narrow + i), down));
      const auto rounding = Add(Set(reals, slack), Mul(cost, Set(reals, 2e-7F)));
      const auto hidden =
          And(Lt(Min(past_right, short_of_left), Neg(rounding)), FirstN(reals, narrow - i));
      cost = IfThenElse(hidden, Set(reals, std::numeric_limits<float>::infinity()), cost);
    }
    StoreU(cost, reals, costs + i);
  }
}

void StepGateLanes(const StepGates& gates, int x, int y, float* costs) {
  const GateReals reals;
  const hn::RebindToSigned<GateReals> wholes;
  const hn::RebindToUnsigned<GateReals> bits;
  const auto [places, cells, count, bit, straight, aside] = gates;
  for (size_t i = 0; i < count; i += Lanes(reals)) {
    const auto place = BitCast(wholes, LoadU(bits, places + i));
    const auto across = ConvertTo(reals, Abs(Sub(And(place, Set(wholes, 0xffff)), Set(wholes, x))));
    const auto down = ConvertTo(reals, Abs(Sub(hn::ShiftRight<16>(place), Set(wholes, y))));
    const auto cost = Add(Mul(Set(reals, straight), Max(across, down)),
                          Mul(Set(reals, aside), Min(across, down)));
    const auto attached = RebindMask(reals, TestBit(LoadU(bits, cells + i), Set(bits, 1U << bit)));
    StoreU(IfThenElse(attached, cost, Set(reals, std::numeric_limits<float>::infinity())), reals,
           costs + i);
  }
}

void LowerLanes(std::span<const HubEntry> entries, const BlockCosts* costs, BlockCosts& least) {
  const GateReals reals;
  for (const HubEntry entry : entries) {
    for (size_t i = 0; i < least.size(); i += Lanes(reals)) {
      const auto cost = Add(LoadU(reals, &costs[entry.gate()][i]), Set(reals, entry.distance()));
      StoreU(Min(LoadU(reals, &least[i]), cost), reals, &least[i]);
    }
  }
}

uint64_t WithinLanes(const BlockCosts& costs, float distance, const BlockCosts& limits) {
  const GateReals reals;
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

HWY_EXPORT(SightGateLanes);
HWY_EXPORT(StepGateLanes);
HWY_EXPORT(LowerLanes);
HWY_EXPORT(WithinLanes);

void PriceSightGates(const SightGates& gates, float x, float y, float slack, float* costs) {
  HWY_DYNAMIC_DISPATCH(SightGateLanes)(gates, x, y, slack, costs);
}

void PriceStepGates(const StepGates& gates, int x, int y, float* costs) {
  HWY_DYNAMIC_DISPATCH(StepGateLanes)(gates, x, y, costs);
}

void LowerToBest(std::span<const HubEntry> entries, const BlockCosts* costs, BlockCosts& least) {
  HWY_DYNAMIC_DISPATCH(LowerLanes)(entries, costs, least);
}

uint64_t CellsWithin(const BlockCosts& costs, float distance, const BlockCosts& limits) {
  return HWY_DYNAMIC_DISPATCH(WithinLanes)(costs, distance, limits);
}

}  // namespace wend
#endif
