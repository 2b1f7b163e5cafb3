#include "routing/index/attachment.h"

namespace wend {

void Attachment::Set(std::span<const Spot> spots, Direction direction) {
  bundles_.clear();
  if (patches_ != nullptr) {
    SetFromPatches(spots, direction);
  } else {
    SetFromHops(spots, direction);
  }
}

// A patch's entries are grouped by hub.
std::vector<HubEntry> Attachment::Merged(const Spot& spot) {
  Set({&spot, 1}, Direction::kOut);
  const HubBundle& bundle = bundles_.front();
  std::vector<HubEntry> merged;
  merged.reserve(bundle.entries.size());
  for (const HubEntry entry : bundle.entries) {
    const float distance = bundle.gate_costs[entry.gate()] + entry.distance();
    if (distance == kFloatInfinity) continue;
    if (merged.empty() || merged.back().hub() != entry.hub()) {
      merged.emplace_back(entry.hub(), distance);
    }
    if (distance < merged.back().distance()) merged.back() = {entry.hub(), distance};
  }
  merged.shrink_to_fit();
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
