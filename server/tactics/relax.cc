#include "tactics/relax.h"

#include <limits>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tactics/relax.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wend::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

size_t RelaxLanes(const CostRow& row, float offset, int32_t via, const ColumnScan& columns) {
  const hn::CappedTag<float, kRelaxBlock> reals;
  const hn::RebindToSigned<decltype(reals)> wholes;
  // Vector stores may alias anything, so what the loop reads is copied first.
  const auto [size, x, y, price, distance, vias] = columns;
  const float* const extra = row.extra;
  const auto a = Set(reals, row.a);
  const auto b = Set(reals, row.b);
  const auto lanes = Set(wholes, static_cast<int32_t>(Lanes(reals)));

  auto least = Set(reals, std::numeric_limits<float>::infinity());
  auto least_at = Zero(wholes);
  auto at = Iota(wholes, 0);
  for (size_t j = 0; j < size; j += Lanes(reals), at = Add(at, lanes)) {
    const auto product = Add(Mul(a, LoadU(reals, x + j)), Mul(b, LoadU(reals, y + j)));
    const auto priced = Add(Add(product, LoadU(reals, extra + j)), LoadU(reals, price + j));
    const auto fresh = Add(priced, Set(reals, offset));
    const auto old = LoadU(reals, distance + j);
    const auto lowered = RebindMask(wholes, Lt(fresh, old));
    const auto now = Min(fresh, old);
    StoreU(now, reals, distance + j);
    StoreU(IfThenElse(lowered, Set(wholes, via), LoadU(wholes, vias + j)), wholes, vias + j);
    least_at = IfThenElse(RebindMask(wholes, Lt(now, least)), at, least_at);
    least = Min(now, least);
  }
  const auto tied = RebindMask(wholes, Eq(least, MinOfLanes(reals, least)));
  return GetLane(MinOfLanes(wholes, IfThenElse(tied, least_at, at)));
}

}  // namespace wend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend {

HWY_EXPORT(RelaxLanes);

size_t Relax(const CostRow& row, float offset, int32_t via, const ColumnScan& columns) {
  return HWY_DYNAMIC_DISPATCH(RelaxLanes)(row, offset, via, columns);
}

}  // namespace wend
#endif
