#include "routing/route_store.h"

#include <utility>

namespace wend {

size_t RouteStore::size() const {
  const std::lock_guard lock(mutex_);
  return entries_.size();
}

Source RouteStore::Solve(const Key& key, const Router& router, Solver& solver, const Spot& start,
                         const Spot& goal, Route& route) {
  const uint64_t serial = router.network().serial();
  const std::shared_ptr<const Entry> known = Find(key);
  Source source = Source::kCache;
  if (known != nullptr && known->start == start.point && known->goal == goal.point &&
      (known->serial == serial || solver.Survives(start, goal, known->route, known->serial))) {
    route = known->route;
    if (known->serial == serial) return source;
  } else {
    source = solver.Solve(start, {&goal, 1}, route);
  }
  if (!solver.cancelled())
    Put(key, {start.point, goal.point, serial, route}, router.world().places());
  return source;
}

std::shared_ptr<const RouteStore::Entry> RouteStore::Find(const Key& key) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(key);
  return found != entries_.end() ? found->second : nullptr;
}

void RouteStore::Put(const Key& key, Entry entry, const Places& places) {
  auto held = std::make_shared<const Entry>(std::move(entry));
  const std::lock_guard lock(mutex_);
  if (!entries_.contains(key)) {
    if (until_sweep_-- == 0) {
      absl::erase_if(entries_, [&places](const auto& stored) {
        return places.Find(stored.first.start_place) == nullptr ||
               places.Find(stored.first.goal_place) == nullptr;
      });
      until_sweep_ = entries_.size();
    }
    if (entries_.size() >= kMostRoutes) return;
  }
  entries_[key] = std::move(held);
}

}  // namespace wend
