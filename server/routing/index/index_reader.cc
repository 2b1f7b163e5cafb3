#include "routing/index/index_reader.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "routing/network/loops.h"

namespace wend {

Source IndexReader::Find(const Spot& start, std::span<const Spot> goals, Route& route) {
  route.Reset();
  if (goals.size() == 1) {
    Trip trip = {start, goals.front(), std::move(route)};
    FindEach({&trip, 1});
    route = std::move(trip.route);
    return trip.source;
  }
  index_.network().TryDirect(start, goals, route);
  if (!probe_->FindNearest(start, goals, route)) AskProbe(start, goals, route);
  Untangle(route);
  return Source::kIndex;
}

void IndexReader::FindEach(std::span<Trip> trips) {
  const Network& network = index_.network();
  const auto key_of = [&](const Trip& trip) {
    return RouteCache::Key(network.serial(), trip.start, trip.goal);
  };
  if (cache_ != nullptr) {
    for (const Trip& trip : trips) cache_->Prefetch(key_of(trip));
  }
  absl::InlinedVector<Trip*, kConvoy> missed;
  for (Trip& trip : trips) {
    const bool hit = cache_ != nullptr && cache_->Get(key_of(trip), trip.route);
    trip.source = hit ? Source::kCache : Source::kIndex;
    if (hit) continue;
    missed.push_back(&trip);
    trip.route.Reset();
    network.TryDirect(trip.start, {&trip.goal, 1}, trip.route);
  }
  const bool found = probe_->FindEach(missed);
  for (Trip* trip : missed) {
    if (!found) AskProbe(trip->start, {&trip->goal, 1}, trip->route);
    Untangle(trip->route);
    if (cache_ != nullptr && !cancelled_) cache_->Put(key_of(*trip), network.serial(), trip->route);
  }
}

// A hub beyond a hop that costs nothing ties with the way past it, and a route through that hub
// goes there and back.
inline void IndexReader::Untangle(Route& route) const {
  const bool any_node = index_.graph().has_free_hops;
  if (any_node || !index_.network().ports().empty()) EraseLoops(route.nodes, any_node);
}

// `route` is the direct hop, if there is one.
void IndexReader::AskProbe(const Spot& start, std::span<const Spot> goals, Route& route) {
  if (!index_.has_labels() && !index_.network().Connected(start, goals)) return;
  Aim(goals);
  const double direct = std::exchange(route.cost, route.bar());
  const std::optional<uint64_t> expansions = probe_->Find(start, job_, route);
  if (route.nodes.empty()) route.cost = direct;
  if (!expansions) route.Reset();
  cancelled_ = cancelled_ || !expansions;
  expansions_ += expansions.value_or(0);
}

void IndexReader::Aim(std::span<const Spot> goals) {
  if (!goals.empty() && std::ranges::equal(goals, aimed_at_, SamePlace)) return;
  aimed_at_.assign(goals.begin(), goals.end());
  probe_->Aim(goals);
}

void IndexReader::AimAlso(std::span<const HubEntry> label, float cost) {
  aimed_at_.clear();
  probe_->AimAlso(label, cost);
}

}  // namespace wend
