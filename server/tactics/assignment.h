#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "geometry/point.h"
#include "runtime/job.h"

namespace wend {

// The functions here fill every slot, and return each unit's slot or kNoSlot. There must be no more
// slots than units, and some way to fill them all. If `job` is cancelled the answer means nothing.
inline constexpr uint32_t kNoSlot = std::numeric_limits<uint32_t>::max();

// Which units may take which slots. Slots of one kind are open to the same units.
struct SlotBars {
  std::vector<uint32_t> kind_of_slot;     // Empty: nobody is barred.
  std::vector<std::vector<bool>> barred;  // By kind, then unit.
};

// What a unit would pay for a slot: infinity if it may not take it.
using SlotCost = absl::FunctionRef<double(size_t unit, size_t slot)>;

// The least sum of squared distances from above. It takes memory in proportion to the points.
//
// Once all are matched, the squares of the points' own lengths add up to a constant, so only the
// dot products count, and either set may be shifted or scaled. Both are centred and scaled, and the
// prices that solve a coarser problem, in which two neighbours are one point, start the finer one.
std::vector<uint32_t> AssignBySquaredDistance(std::span<const Point> units,
                                              std::span<const Point> slots, const SlotBars& bars,
                                              Job& job);

// The least sum of any costs. It asks for each pair once, and keeps them all.
std::vector<uint32_t> AssignByCost(size_t units, size_t slots, SlotCost cost, Job& job);

// Each slot in `order` takes the cheapest unit that is left.
std::vector<uint32_t> AssignInTurn(size_t units, std::span<const uint32_t> order, SlotCost cost,
                                   Job& job);

}  // namespace wend
