#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "routing/network.h"
#include "routing/numbering.h"
#include "search/budget.h"
#include "search/hub_labels.h"
#include "search/hub_table.h"
#include "worlds/patches.h"

namespace wend {

// For each patch of a space, the labels of its gates merged into one, less the entries that no spot
// in it needs. Attaching an end is then a look-up, and its join reads one short run of memory.
class PatchLabels {
 public:
  // Empty if the space has no patches, or they outgrow what the labels left of `budget`.
  static std::optional<PatchLabels> Build(const Network& network, const Numbering& numbering,
                                          const HubLabels& labels, Budget& budget);

  // The bundle of `spot`, and how many gate costs it wrote to `costs`, which must have room for
  // HubEntry::kMostGates.
  std::pair<HubBundle, uint32_t> Price(const Spot& spot, Direction direction, float* costs) const {
    const uint32_t patch = patches_->PatchOf(spot);
    const size_t list = patch * sides_ + (direction == Direction::kIn ? sides_ - 1 : 0);
    const std::span entries(entries_.data() + first_entry_[list],
                            entries_.data() + first_entry_[list + 1]);
    __builtin_prefetch(entries.data());
    patches_->Price(patch, spot, costs);
    return {{entries, costs, gate_nodes_.data() + first_gate_[patch]},
            first_gate_[patch + 1] - first_gate_[patch]};
  }

  size_t bytes() const;

 private:
  class Builder;

  std::unique_ptr<const Patches> patches_;
  size_t sides_ = 1;
  std::vector<uint32_t> first_entry_ = {0};  // By patch, then side.
  std::vector<HubEntry> entries_;
  std::vector<uint32_t> first_gate_ = {0};
  std::vector<uint32_t> gate_nodes_;
};

}  // namespace wend
