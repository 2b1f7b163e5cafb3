#include "worlds/grid/step_turns.h"

#include <array>
#include <vector>

#include "worlds/grid/grid_space.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "worlds/grid/step_turns.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wend::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr size_t kHopsAtOnce = 16;
using HopLanes = hn::CappedTag<int32_t, kHopsAtOnce>;
using Ints = hn::Vec<HopLanes>;

// The legs of the hop from each stop to the next. A heading is 0 for a leg of no length.
struct Legs {
  Ints spine;  // As the difference that it makes to a stop.
  Ints spine_heading;
  Ints rest_heading;
  Ints down;
};

HWY_INLINE Legs LegsFrom(const int32_t* stops, bool four_way) {
  const HopLanes lanes;
  const auto sign = [&](Ints value) { return Max(Min(value, Set(lanes, 1)), Set(lanes, -1)); };
  const auto packed = [](Ints x, Ints y) { return Add(x, hn::ShiftLeft<16>(y)); };
  const Ints from = LoadU(lanes, stops);
  const Ints to = LoadU(lanes, stops + 1);
  const Ints x = Sub(And(to, Set(lanes, 0xffff)), And(from, Set(lanes, 0xffff)));
  const Ints y = Sub(hn::ShiftRight<16>(to), hn::ShiftRight<16>(from));
  const Ints diagonal = Min(Abs(x), Abs(y));
  const Ints spine_x = four_way ? Zero(lanes) : Mul(sign(x), diagonal);
  const Ints spine_y = four_way ? y : Mul(sign(y), diagonal);
  return {packed(spine_x, spine_y), packed(sign(spine_x), sign(spine_y)),
          packed(sign(Sub(x, spine_x)), sign(Sub(y, spine_y))), y};
}

// Above zero where starting by the spine saves turns. A heading that two hops share saves one if
// both have it where they meet, and hops that share both alternate.
HWY_INLINE Ints GainBySpine(const Legs& before, const Legs& here, const Legs& after, Ints numbers) {
  const HopLanes lanes;
  const auto minus_if_same = [&](Ints one, Ints other) {
    return VecFromMask(lanes, Eq(one, other));
  };
  const Ints gain = Sub(Add(minus_if_same(here.rest_heading, before.rest_heading),
                            minus_if_same(here.spine_heading, after.spine_heading)),
                        Add(minus_if_same(here.spine_heading, before.spine_heading),
                            minus_if_same(here.rest_heading, after.rest_heading)));
  return Add(Add(gain, gain), And(numbers, Set(lanes, 1)));
}

// Copies one vector's lanes but those of -1, and returns the end of the copies.
HWY_INLINE int32_t* CopyTurns(const int32_t* starts, int32_t* turns) {
  const HopLanes lanes;
  // Without AVX-512, Highway's Compress copies a kilobyte of table to the stack at each call.
  if constexpr (HWY_TARGET <= HWY_AVX3) {
    const Ints some = LoadU(lanes, starts);
    const auto real = Ne(some, Set(lanes, -1));
    StoreU(Compress(some, real), lanes, turns);
    return turns + CountTrue(lanes, real);
  }
  for (const int32_t start : std::span(starts, Lanes(lanes))) {
    *turns = start;
    turns += static_cast<int>(start != -1);
  }
  return turns;
}

// Returns the end of the turns. It reads one stop early, and reads and writes up to kHopsAtOnce too
// far.
int32_t* ListTurns(const int32_t* stops, size_t hops, bool four_way, bool any_order,
                   int32_t* turns) {
  const HopLanes lanes;
  const size_t width = Lanes(lanes);
  const Ints none = Set(lanes, -1);
  const auto one_on =
      IndicesFromVec(lanes, And(Iota(lanes, -1), Set(lanes, static_cast<int32_t>(width - 1))));
  alignas(64) std::array<int32_t, 2 * kHopsAtOnce> starts;  // Of legs that turn, or else `none`.
  Ints carried = Zero(lanes);     // Its first lane is the heading in which the hops so far end.
  Ints numbers = Iota(lanes, 0);  // It is built in memory, which is too slow for the loop.
  for (size_t done = 0; done < hops; done += width, stops += width) {
    const Legs legs = LegsFrom(stops, four_way);
    const auto by_spine = Gt(any_order ? GainBySpine(LegsFrom(stops - 1, four_way), legs,
                                                     LegsFrom(stops + 1, four_way), numbers)
                                       : legs.down,
                             Zero(lanes));
    const Ints first = IfThenElse(by_spine, legs.spine_heading, legs.rest_heading);
    const Ints second = IfThenElse(by_spine, legs.rest_heading, legs.spine_heading);
    const Ints from = LoadU(lanes, stops);
    const Ints elbow =
        IfThenElse(by_spine, Add(from, legs.spine), Sub(LoadU(lanes, stops + 1), legs.spine));
    // A leg of no length takes the heading of the other, and so makes no turn.
    const Ints opening = IfThenElse(Eq(first, Zero(lanes)), second, first);
    const Ints closing = IfThenElse(Eq(second, Zero(lanes)), first, second);
    const Ints moved_on = TableLookupLanes(closing, one_on);
    const Ints arrival = IfThenElse(FirstN(lanes, 1), carried, moved_on);
    carried = moved_on;
    numbers = Add(numbers, Set(lanes, static_cast<int32_t>(width)));
    const auto real = FirstN(lanes, std::min(hops - done, width));
    StoreInterleaved2(IfThenElse(And(real, Ne(opening, arrival)), from, none),
                      IfThenElse(And(real, Ne(opening, closing)), elbow, none), lanes,
                      starts.data());
    turns = CopyTurns(&starts[width], CopyTurns(starts.data(), turns));
  }
  return turns;
}

}  // namespace wend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend {

HWY_EXPORT(ListTurns);

std::span<const int32_t> TurnsOf(Cell start, std::span<const NodeId> nodes, Cell goal,
                                 bool four_way, bool any_order) {
  thread_local std::vector<int32_t> memory;
  const size_t most_stops = nodes.size() + 4 + HWY_NAMESPACE::kHopsAtOnce;
  if (memory.size() < 3 * most_stops + 1) memory.resize(6 * most_stops);
  int32_t* const stops = memory.data() + 1;
  int32_t* const turns = stops + most_stops;

  const auto stop_of = [](Cell cell) { return static_cast<int32_t>(NodeOf(cell)); };
  // An end may itself be a node, and a hop of nothing has no heading.
  int32_t* next = stops;
  if (nodes.empty() || nodes.front() != NodeOf(start)) *next++ = stop_of(start);
  next = std::copy(nodes.begin(), nodes.end(), next);
  if (next[-1] != stop_of(goal)) *next++ = stop_of(goal);
  stops[-1] = stops[0];
  next[0] = next[-1];
  int32_t* const end =
      HWY_DYNAMIC_DISPATCH(ListTurns)(stops, next - stops - 1, four_way, any_order, turns);
  *end = stop_of(goal);
  return {turns, end + 1};
}

}  // namespace wend
#endif
