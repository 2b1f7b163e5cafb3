#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "search/hub_labels.h"

namespace wend {

// Label entries as one end of a query sees them: each is reached through a gate, at a cost.
struct HubBundle {
  std::span<const HubEntry> entries;
  const float* gate_costs;  // Infinite for a gate that the end cannot use.
  const uint32_t* gate_nodes;
};

// The join of hub labels: one end's distances are scattered into an array indexed by hub, and then
// any number of other ends gather from it.
class HubTable {
 public:
  static constexpr float kFar = std::numeric_limits<float>::infinity();

  // Which entry of some bundles gives the least distance.
  struct Way {
    float distance = kFar;
    uint32_t hub = 0;
    uint32_t node = 0;
    uint32_t bundle = 0;
  };

  explicit HubTable(uint32_t hubs) : distances_(hubs, kFar) {}

  void Scatter(std::span<const HubBundle> bundles);
  // Undoes the scatter of these bundles.
  void Erase(std::span<const HubBundle> bundles);

  // The least distance from the bundles, through a hub, to what was scattered.
  float Gather(std::span<const HubBundle> bundles) const;
  Way GatherWay(std::span<const HubBundle> bundles) const;

  // The best way between `hub` and the bundles.
  static Way WayTo(uint32_t hub, std::span<const HubBundle> bundles);

 private:
  std::vector<float> distances_;
};

}  // namespace wend
