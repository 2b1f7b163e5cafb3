#include "search/hub_table.h"

#include <algorithm>

namespace wend {

void HubTable::Scatter(std::span<const HubBundle> bundles) {
  Ranked* const ways = ways_.data();
  for (uint32_t which = 0; which < bundles.size(); ++which) {
    const float* const costs = bundles[which].gate_costs;
    for (const HubEntry entry : bundles[which].entries) {
      ways[entry.hub()].LowerTo(
          {costs[entry.gate()] + entry.distance(), which << HubEntry::kGateBits | entry.gate()});
    }
  }
}

void HubTable::Erase(std::span<const HubBundle> bundles) {
  Ranked* const ways = ways_.data();
  for (const HubBundle& bundle : bundles) {
    for (const HubEntry entry : bundle.entries) ways[entry.hub()] = kNoWay;
  }
}

HubTable::Meeting HubTable::Gather(std::span<const HubBundle> bundles) const {
  Meeting meeting;
  for (uint32_t which = 0; which < bundles.size(); ++which) {
    const auto& [entries, costs, nodes] = bundles[which];
    Ranked least = kNoWay;
    for (uint32_t i = 0; i < entries.size(); ++i) {
      const HubEntry entry = entries[i];
      least.LowerTo({costs[entry.gate()] + entry.distance() + ways_[entry.hub()].distance(), i});
    }
    if (least.distance() >= meeting.distance) continue;
    const HubEntry entry = entries[least.item()];
    const uint32_t origin = ways_[entry.hub()].item();
    meeting = {least.distance(),
               entry.hub(),
               {which, entry.gate()},
               {origin >> HubEntry::kGateBits, origin % HubEntry::kMostGates}};
  }
  return meeting;
}

float HubTable::Gather(std::span<const HubEntry> entries) const {
  const auto through = [ways = ways_.data()](HubEntry entry) {
    return entry.distance() + ways[entry.hub()].distance();
  };
  // Each comparison waits for the last, so there are two runs of them.
  float even = entries.size() % 2 == 1 ? through(entries.back()) : kFloatInfinity;
  float odd = kFloatInfinity;
  for (size_t i = 1; i < entries.size(); i += 2) {
    even = std::min(even, through(entries[i - 1]));
    odd = std::min(odd, through(entries[i]));
  }
  return std::min(even, odd);
}

}  // namespace wend
