#include "agents/sieve.h"

#include <array>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "agents/sieve.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wend::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

Sieve::Catch SiftLanes(const Sieve& sieve, const Motions& motions,
                       std::span<const Sieve::Block> blocks) {
  const hn::CappedTag<double, Sieve::kBlock> reals;
  const auto bits_of = [&](auto mask) {
    std::array<uint8_t, 8> bytes;
    StoreMaskBits(reals, mask, bytes.data());
    return uint64_t{bytes.front()};
  };
  Sieve::Catch caught;
  uint32_t shift = 0;
  for (const auto [first, count] : blocks) {
    uint64_t close = 0;
    uint64_t closing = 0;
    for (size_t lane = 0; lane < Sieve::kBlock; lane += Lanes(reals)) {
      const size_t i = first + lane;
      const auto x = Sub(LoadU(reals, &motions.x[i]), Set(reals, sieve.centre.x));
      const auto y = Sub(LoadU(reals, &motions.y[i]), Set(reals, sieve.centre.y));
      const auto gain_x = Sub(Set(reals, sieve.wish.x), LoadU(reals, &motions.wish_x[i]));
      const auto gain_y = Sub(Set(reals, sieve.wish.y), LoadU(reals, &motions.wish_y[i]));
      const auto squared = Add(Mul(x, x), Mul(y, y));
      const auto gains = Gt(Add(Mul(gain_x, x), Mul(gain_y, y)), Set(reals, sieve.creeping));
      close |= bits_of(Lt(squared, Set(reals, sieve.close * sieve.close))) << lane;
      closing |= bits_of(And(gains, Lt(squared, Set(reals, sieve.range * sieve.range)))) << lane;
    }
    const uint64_t real = (uint64_t{1} << count) - 1;
    caught.close |= (close & real) << shift;
    caught.closing |= (closing & ~close & real) << shift;
    shift += Sieve::kBlock;
  }
  return caught;
}

}  // namespace wend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend {

HWY_EXPORT(SiftLanes);

Sieve::Catch Sieve::Sift(const Motions& motions, std::span<const Block> blocks) const {
  return HWY_DYNAMIC_DISPATCH(SiftLanes)(*this, motions, blocks);
}

}  // namespace wend
#endif
