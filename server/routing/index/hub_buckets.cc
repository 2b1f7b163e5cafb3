#include "routing/index/hub_buckets.h"

#include <algorithm>

#include "search/cost_rows.h"

namespace wend {

Box HubBuckets::Add(IndexProbe& probe, const Spot& spot, uint32_t item) {
  for (const HubEntry entry : probe.LabelOf(spot, direction_)) {
    File({item, entry.distance()}, by_hub_[entry.hub()]);
  }
  // A view saves trying direct hops, but a sweep for one costs as much as trying this many.
  constexpr size_t kHopsPerSweep = 512;
  const Network& network = probe.index().network();
  const Space& space = network.space();
  std::vector<Hop> hops;
  const Box view = space.tangent_only() && others_ < kHopsPerSweep
                       ? network.world().bounds()
                       : space.Attach(spot, direction_, hops);
  spots_.push_back({view.Grown(2 * space.tolerance()), spot, item});
  return spots_.back().view;
}

void HubBuckets::File(Filed filed, Bucket& bucket) const {
  bucket.few.push_back(filed);
  if (bucket.by_item.empty() && 4 * bucket.few.size() < items_) return;
  bucket.by_item.resize(items_, kFloatInfinity);
  for (const auto [item, distance] : bucket.few) {
    bucket.by_item[item] = std::min(bucket.by_item[item], distance);
  }
  bucket.few.clear();
}

void HubBuckets::Lower(IndexProbe& probe, const Spot& other, std::span<float> costs) const {
  const bool are_goals = direction_ == Direction::kIn;
  for (const HubEntry entry : probe.LabelOf(other, are_goals ? Direction::kOut : Direction::kIn)) {
    const auto bucket = by_hub_.find(entry.hub());
    if (bucket == by_hub_.end()) continue;
    LowerBy(entry.distance(), bucket->second.by_item, costs);
    for (const auto [item, distance] : bucket->second.few) {
      costs[item] = std::min(costs[item], entry.distance() + distance);
    }
  }
  const Space& space = probe.index().network().space();
  for (const auto& [view, spot, item] : spots_) {
    if (!view.Contains(other.point)) continue;
    const double hop = are_goals ? space.HopCost(other, spot) : space.HopCost(spot, other);
    costs[item] = std::min(costs[item], static_cast<float>(hop));
  }
}

}  // namespace wend
