#include "search/hub_table.h"

#include <algorithm>
#include <bit>

namespace wend {
namespace {

float DistanceVia(const HubBundle& bundle, HubEntry entry) {
  return bundle.gate_costs[entry.gate()] + entry.distance();
}

// The entry for which measure(bundle, entry) is least. Distances order as their bits do, so one
// whole number holds both a distance and its place, and the loop needs no branch.
template <typename Measure>
HubTable::Way Least(std::span<const HubBundle> bundles, const Measure& measure) {
  HubTable::Way way;
  for (uint32_t which = 0; which < bundles.size(); ++which) {
    const HubBundle& bundle = bundles[which];
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < bundle.entries.size(); ++i) {
      const float distance = measure(bundle, bundle.entries[i]);
      least = std::min(least, uint64_t{std::bit_cast<uint32_t>(distance)} << 32 | i);
    }
    const auto distance = std::bit_cast<float>(static_cast<uint32_t>(least >> 32));
    if (distance < way.distance) {
      const HubEntry entry = bundle.entries[static_cast<uint32_t>(least)];
      way = {distance, entry.hub(), bundle.gate_nodes[entry.gate()], which};
    }
  }
  return way;
}

}  // namespace

void HubTable::Scatter(std::span<const HubBundle> bundles) {
  for (const HubBundle& bundle : bundles) {
    for (const HubEntry entry : bundle.entries) {
      float& distance = distances_[entry.hub()];
      distance = std::min(distance, DistanceVia(bundle, entry));
    }
  }
}

void HubTable::Erase(std::span<const HubBundle> bundles) {
  for (const HubBundle& bundle : bundles) {
    for (const HubEntry entry : bundle.entries) distances_[entry.hub()] = kFar;
  }
}

float HubTable::Gather(std::span<const HubBundle> bundles) const {
  return GatherWay(bundles).distance;
}

HubTable::Way HubTable::GatherWay(std::span<const HubBundle> bundles) const {
  return Least(bundles, [this](const HubBundle& bundle, HubEntry entry) {
    return DistanceVia(bundle, entry) + distances_[entry.hub()];
  });
}

HubTable::Way HubTable::WayTo(uint32_t hub, std::span<const HubBundle> bundles) {
  return Least(bundles, [hub](const HubBundle& bundle, HubEntry entry) {
    return entry.hub() == hub ? DistanceVia(bundle, entry) : kFar;
  });
}

}  // namespace wend
