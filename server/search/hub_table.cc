#include "search/hub_table.h"

#include <algorithm>

namespace wend {
namespace {

uint64_t WayOf(float distance, uint32_t origin) {
  return uint64_t{std::bit_cast<uint32_t>(distance)} << 32 | origin;
}
float DistanceOfWay(uint64_t way) { return std::bit_cast<float>(static_cast<uint32_t>(way >> 32)); }

}  // namespace

void HubTable::Scatter(std::span<const HubBundle> bundles) {
  Way* const ways = ways_.data();
  for (uint32_t which = 0; which < bundles.size(); ++which) {
    const float* const costs = bundles[which].gate_costs;
    for (const HubEntry entry : bundles[which].entries) {
      const Way way = WayOf(costs[entry.gate()] + entry.distance(),
                            which << HubEntry::kGateBits | entry.gate());
      ways[entry.hub()] = std::min(ways[entry.hub()], way);
    }
  }
}

void HubTable::Erase(std::span<const HubBundle> bundles) {
  Way* const ways = ways_.data();
  for (const HubBundle& bundle : bundles) {
    for (const HubEntry entry : bundle.entries) ways[entry.hub()] = kNoWay;
  }
}

HubTable::Meeting HubTable::Gather(std::span<const HubBundle> bundles) const {
  Meeting meeting;
  for (uint32_t which = 0; which < bundles.size(); ++which) {
    const auto& [entries, costs, nodes] = bundles[which];
    Way least = kNoWay;
    for (uint32_t i = 0; i < entries.size(); ++i) {
      const HubEntry entry = entries[i];
      least = std::min(
          least,
          WayOf(costs[entry.gate()] + entry.distance() + DistanceOfWay(ways_[entry.hub()]), i));
    }
    if (DistanceOfWay(least) >= meeting.distance) continue;
    const HubEntry entry = entries[static_cast<uint32_t>(least)];
    const auto origin = static_cast<uint32_t>(ways_[entry.hub()]);
    meeting = {DistanceOfWay(least),
               entry.hub(),
               {which, entry.gate()},
               {origin >> HubEntry::kGateBits, origin % HubEntry::kMostGates}};
  }
  return meeting;
}

float HubTable::Gather(std::span<const HubEntry> entries) const {
  uint32_t least = std::bit_cast<uint32_t>(kFar);
  for (const HubEntry entry : entries) {
    least = std::min(least,
                     std::bit_cast<uint32_t>(entry.distance() + DistanceOfWay(ways_[entry.hub()])));
  }
  return std::bit_cast<float>(least);
}

}  // namespace wend
