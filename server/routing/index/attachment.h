#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "routing/index/index.h"
#include "routing/index/patch_gates.h"
#include "routing/index/patch_labels.h"
#include "search/hub_labels.h"
#include "search/hub_table.h"

namespace wend {

// The label entries of the spots at one end of a query: a bundle for each spot if there are
// patches, or else one for each of their hops. For one thread.
class Attachment {
 public:
  // `patches` and `gates` may be null. The arguments must outlive this.
  Attachment(const Index& index, const HubLabels& labels, const PatchLabels* patches,
             const PatchGates* gates)
      : index_(index), labels_(labels), patches_(patches), gates_(gates) {}

  void Set(std::span<const Spot> spots, Direction direction);

  // Sets this to `spot` alone, and gives its best entry for each hub, until the next call.
  std::span<const HubEntry> Merge(const Spot& spot, Direction direction);

  std::span<const HubBundle> bundles() const { return bundles_; }
  uint32_t SpotOf(HubTable::Gate gate) const {
    return patches_ != nullptr ? gate.bundle : spots_[gate.bundle];
  }
  uint32_t NodeOf(HubTable::Gate gate) const { return bundles_[gate.bundle].gate_nodes[gate.gate]; }

 private:
  void SetFromPatches(std::span<const Spot> spots, Direction direction);
  void SetFromHops(std::span<const Spot> spots, Direction direction);

  const Index& index_;
  const HubLabels& labels_;
  const PatchLabels* patches_;
  const PatchGates* gates_;
  std::vector<HubBundle> bundles_;
  std::vector<float> costs_;
  std::vector<Hop> hops_;
  std::vector<uint32_t> spots_;  // These two are by hop.
  std::vector<uint32_t> nodes_;
  std::vector<HubEntry> merged_;
  std::vector<float> least_;  // By hub. All infinite between calls.
};

}  // namespace wend
