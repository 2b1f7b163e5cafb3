#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "geometry/point.h"

namespace wend {

// The least total of `cost(unit, slot)` with every slot filled, by the textbook Hungarian method.
inline double LeastTotalCost(size_t units, size_t slots,
                             const std::function<double(size_t, size_t)>& cost) {
  // Slots and units count from 1. Unit 0 holds the slot that is being placed.
  std::vector<double> slot_worth(slots + 1);
  std::vector<double> unit_worth(units + 1);
  std::vector<size_t> slot_of(units + 1);
  std::vector<size_t> came_from(units + 1);
  for (size_t fresh = 1; fresh <= slots; ++fresh) {
    slot_of[0] = fresh;
    size_t unit = 0;
    std::vector<double> slack(units + 1, kInfinity);
    std::vector<char> seen(units + 1);
    while (slot_of[unit] != 0) {
      seen[unit] = 1;
      const size_t slot = slot_of[unit];
      size_t next = 0;
      for (size_t u = 1; u <= units; ++u) {
        if (seen[u] != 0) continue;
        const double reduced = cost(u - 1, slot - 1) - slot_worth[slot] - unit_worth[u];
        if (reduced < slack[u]) {
          slack[u] = reduced;
          came_from[u] = unit;
        }
        if (next == 0 || slack[u] < slack[next]) next = u;
      }
      const double step = slack[next];
      for (size_t u = 0; u <= units; ++u) {
        if (seen[u] != 0) slot_worth[slot_of[u]] += step;
        (seen[u] != 0 ? unit_worth[u] : slack[u]) -= step;
      }
      unit = next;
    }
    for (; unit != 0; unit = came_from[unit]) slot_of[unit] = slot_of[came_from[unit]];
  }
  return -unit_worth[0];
}

}  // namespace wend
