#include "routing/index/attachment.h"

#include <algorithm>
#include <utility>

namespace wend {

void Attachment::Set(std::span<const Spot> spots, Direction direction) {
  bundles_.clear();
  if (patches_ != nullptr) {
    SetFromPatches(spots, direction);
  } else {
    SetFromHops(spots, direction);
  }
}

std::span<const HubEntry> Attachment::Merge(const Spot& spot, Direction direction) {
  Set({&spot, 1}, direction);
  least_.resize(index_.graph().numbering.size(), kFloatInfinity);
  size_t count = 0;
  for (const HubBundle& bundle : bundles_) {
    if (merged_.size() < count + bundle.entries.size())
      merged_.resize(count + bundle.entries.size());
    for (const HubEntry entry : bundle.entries) {
      const float distance = bundle.gate_costs[entry.gate()] + entry.distance();
      float& least = least_[entry.hub()];
      merged_[count] = entry;
      count += static_cast<size_t>(least == kFloatInfinity) & static_cast<size_t>(distance < least);
      least = std::min(least, distance);
    }
  }
  const std::span<HubEntry> merged(merged_.data(), count);
  for (HubEntry& entry : merged) {
    entry = {entry.hub(), std::exchange(least_[entry.hub()], kFloatInfinity)};
  }
  return merged;
}

void Attachment::SetFromPatches(std::span<const Spot> spots, Direction direction) {
  size_t used = 0;
  for (const Spot& spot : spots) {
    if (costs_.size() < used + HubEntry::kMostGates) {
      costs_.resize(2 * used + HubEntry::kMostGates);
      return Set(spots, direction);  // The bundles so far point into the old memory.
    }
    used +=
        bundles_.emplace_back(patches_->Price(spot, direction, &costs_[used])).gate_nodes.size();
  }
}

void Attachment::SetFromHops(std::span<const Spot> spots, Direction direction) {
  hops_.clear();
  spots_.clear();
  for (uint32_t i = 0; i < spots.size(); ++i) {
    if (gates_ != nullptr) {
      gates_->Attach(spots[i], index_.graph().numbering, hops_);
    } else {
      index_.network().Attach(spots[i], direction, hops_);
    }
    spots_.resize(hops_.size(), i);
  }
  costs_.resize(hops_.size());
  nodes_.resize(hops_.size());
  const Labels& labels = direction == Direction::kOut ? labels_.out() : labels_.in();
  for (size_t i = 0; i < hops_.size(); ++i) {
    costs_[i] = static_cast<float>(hops_[i].cost);
    nodes_[i] = index_.graph().numbering.NumberOf(hops_[i].node);
    bundles_.push_back({labels.Of(nodes_[i], hops_[i].lean), &costs_[i], {&nodes_[i], 1}});
  }
}

}  // namespace wend
