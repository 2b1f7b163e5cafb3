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

// The legs of some hops. One of no length has the heading of the other leg of its hop.
struct Legs {
  std::array<uint32_t, 2 * kHopsAtOnce> starts;
  std::array<uint32_t, 2 * kHopsAtOnce + 1> headings{};  // First that of the leg before them.
};

// A loop of fixed length, which the compiler turns into vector code.
template <bool kFourWay>
HWY_INLINE void SplitIntoLegs(const uint32_t* stops, Legs& legs) {
  const auto heading_of = [](Cell leg) { return DirectionOf(leg).x + 4 * DirectionOf(leg).y; };
  for (size_t i = 0; i < kHopsAtOnce; ++i) {
    const Cell hop = CellOf(stops[i + 1]) - CellOf(stops[i]);
    const Cell leg = FirstLegOf(hop, kFourWay);
    const int first = heading_of(leg);
    const int second = heading_of(hop - leg);
    legs.starts[2 * i] = stops[i];
    legs.starts[2 * i + 1] = static_cast<uint32_t>(NodeOf(CellOf(stops[i]) + leg));
    legs.headings[2 * i + 1] = first != 0 ? first : second;
    legs.headings[2 * i + 2] = second != 0 ? second : first;
  }
}

// Returns the end of the turns. It reads and writes up to kHopsAtOnce too far.
uint32_t* ListTurns(const uint32_t* stops, size_t hops, bool four_way, uint32_t* turns) {
  const hn::CappedTag<uint32_t, kHopsAtOnce> lanes;
  Legs legs;
  for (size_t done = 0; done < hops; done += kHopsAtOnce) {
    legs.headings.front() = legs.headings.back();
    four_way ? SplitIntoLegs<true>(stops + done, legs) : SplitIntoLegs<false>(stops + done, legs);
    const size_t count = 2 * std::min(kHopsAtOnce, hops - done);
    for (size_t i = 0; i < legs.starts.size(); i += Lanes(lanes)) {
      const auto turned = Ne(LoadU(lanes, &legs.headings[i]), LoadU(lanes, &legs.headings[i + 1]));
      const auto wanted = And(turned, FirstN(lanes, std::max(count, i) - i));
      StoreU(Compress(LoadU(lanes, &legs.starts[i]), wanted), lanes, turns);
      turns += CountTrue(lanes, wanted);
    }
  }
  return turns;
}

}  // namespace wend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend {

HWY_EXPORT(ListTurns);

std::span<const uint32_t> TurnsOf(Cell start, std::span<const NodeId> nodes, Cell goal,
                                  bool four_way) {
  thread_local std::vector<uint32_t> memory;
  const size_t most_stops = nodes.size() + 2 + HWY_NAMESPACE::kHopsAtOnce;
  if (memory.size() < 3 * most_stops) memory.resize(6 * most_stops);
  uint32_t* const stops = memory.data();
  uint32_t* const turns = stops + most_stops;

  // An end may itself be a node, and a hop of nothing has no heading.
  uint32_t* next = stops;
  if (nodes.empty() || nodes.front() != NodeOf(start)) *next++ = NodeOf(start);
  next = std::copy(nodes.begin(), nodes.end(), next);
  if (next[-1] != NodeOf(goal)) *next++ = NodeOf(goal);
  uint32_t* const end = HWY_DYNAMIC_DISPATCH(ListTurns)(stops, next - stops - 1, four_way, turns);
  *end = NodeOf(goal);
  return {turns, end + 1};
}

}  // namespace wend
#endif
