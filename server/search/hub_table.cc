#include "search/hub_table.h"

#include <algorithm>
#include <bit>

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
  uint32_t least = std::bit_cast<uint32_t>(kFloatInfinity);
  for (const HubEntry entry : entries) {
    least =
        std::min(least, std::bit_cast<uint32_t>(entry.distance() + ways_[entry.hub()].distance()));
  }
  return std::bit_cast<float>(least);
}

}  // namespace wend
