#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "routing/index/numbering.h"
#include "routing/network/network.h"
#include "search/budget.h"
#include "search/hub_labels.h"
#include "search/hub_sets.h"
#include "search/hub_table.h"
#include "worlds/patches.h"

namespace wend {

// For each patch of a space, the labels of its gates merged into one, less the entries that no spot
// in it needs. Attaching an end is then a look-up.
class PatchLabels {
 public:
  // One hub of one patch's label. Its place is the one that the label's set of hubs gives.
  struct Hub {
    LowerPlane plane;
    uint32_t first_entry;
  };

  // Empty if the space has no patches, or they and the labels outgrow `budget`.
  static std::optional<PatchLabels> Build(const Network& network, const Numbering& numbering,
                                          const HubLabels& labels, Budget& budget);

  const Patches& patches() const { return *patches_; }
  size_t bytes() const;

  // The whole label of `spot`. `costs` must have room for HubEntry::kMostGates.
  HubBundle Price(const Spot& spot, Direction direction, float* costs) const;

  std::span<const HubWord> HubsOf(uint32_t patch, Direction direction) const {
    const size_t label = LabelOf(patch, direction);
    return {words_.data() + first_word_[label], words_.data() + first_word_[label + 1]};
  }
  const Hub& HubAt(uint32_t place) const { return hubs_[place]; }
  std::span<const HubEntry> EntriesAt(uint32_t place) const {
    return {entries_.data() + hubs_[place].first_entry,
            entries_.data() + hubs_[place + 1].first_entry};
  }
  // Where an entry's gate is in its hub's tree.
  const uint32_t& TreePlaceOf(uint32_t entry) const { return tree_places_[entry]; }

 private:
  class Builder;

  size_t LabelOf(uint32_t patch, Direction direction) const {
    return patch * sides_ + (direction == Direction::kIn ? sides_ - 1 : 0);
  }

  std::unique_ptr<const Patches> patches_;
  size_t sides_ = 1;
  std::vector<uint32_t> first_word_ = {0};  // These two are by label.
  std::vector<uint32_t> first_entry_ = {0};
  std::vector<HubWord> words_;
  std::vector<Hub> hubs_;  // And one more, where the last one's entries end.
  std::vector<HubEntry> entries_;
  std::vector<uint32_t> tree_places_;  // By entry.
  std::vector<uint32_t> first_gate_ = {0};
  std::vector<uint32_t> gate_nodes_;
};

}  // namespace wend
