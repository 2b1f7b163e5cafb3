#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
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

  // Finds the patch of `spot`, and starts to load it.
  uint32_t Prefetch(const Spot& spot, Direction direction) const {
    const uint32_t patch = patches_->PatchOf(spot);
    const std::span<const HubEntry> entries = EntriesOf(patch, direction);
    patches_->Prefetch(patch);
    PrefetchRun(entries.data(), entries.data() + entries.size());
    return patch;
  }

  // The bundle of `spot`, which is in `patch`. `costs` must have room for HubEntry::kMostGates.
  HubBundle Price(uint32_t patch, const Spot& spot, Direction direction, float* costs) const {
    patches_->Price(patch, spot, costs);
    return {EntriesOf(patch, direction),
            costs,
            {gate_nodes_.data() + first_gate_[patch], gate_nodes_.data() + first_gate_[patch + 1]}};
  }

  size_t bytes() const;

 private:
  class Builder;

  std::span<const HubEntry> EntriesOf(uint32_t patch, Direction direction) const {
    const size_t list = patch * sides_ + (direction == Direction::kIn ? sides_ - 1 : 0);
    return {entries_.data() + first_entry_[list], entries_.data() + first_entry_[list + 1]};
  }

  std::unique_ptr<const Patches> patches_;
  size_t sides_ = 1;
  std::vector<uint32_t> first_entry_ = {0};  // By patch, then side.
  std::vector<HubEntry> entries_;
  std::vector<uint32_t> first_gate_ = {0};
  std::vector<uint32_t> gate_nodes_;
};

}  // namespace wend
