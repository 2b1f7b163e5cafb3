#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.h"
#include "search/hub_labels.h"
#include "search/ranked.h"

namespace wend {

// Label entries as one end of a query sees them: each is reached through a gate, at a cost.
struct HubBundle {
  std::span<const HubEntry> entries;
  const float* gate_costs;  // Infinite for a gate that the end cannot use.
  std::span<const uint32_t> gate_nodes;
};

// The join of hub labels: one end's distances are scattered into an array indexed by hub, and then
// any number of other ends gather from it.
class HubTable {
 public:
  // A gate of one of some bundles.
  struct Gate {
    uint32_t bundle : 32 - HubEntry::kGateBits;
    uint32_t gate : HubEntry::kGateBits;
  };
  // The shortest way from some bundles, through a hub, to those that were scattered.
  struct Meeting {
    float distance = kFloatInfinity;
    uint32_t hub = 0;
    Gate gathered{};
    Gate scattered{};
  };

  explicit HubTable(uint32_t hubs) : ways_(hubs, kNoWay) {}

  void Scatter(std::span<const HubBundle> bundles);
  // Undoes the scatter of these bundles.
  void Erase(std::span<const HubBundle> bundles);

  Meeting Gather(std::span<const HubBundle> bundles) const;

  // Only the distance, for one node's own entries.
  float Gather(std::span<const HubEntry> entries) const;

 private:
  static constexpr Ranked kNoWay = {kFloatInfinity, 0};

  std::vector<Ranked> ways_;  // By hub: the least distance, and the bundle and gate that gave it.
};

}  // namespace wend
