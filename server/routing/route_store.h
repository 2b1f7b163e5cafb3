#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "routing/route.h"
#include "routing/router.h"
#include "routing/solver.h"

namespace wend {

// The routes between places that one world has used. Unlike the route cache it evicts nothing for
// other traffic. A route is renewed when it is next asked for, if an edit may have outdated it.
// Thread-safe.
class RouteStore {
 public:
  // Past this, further routes are only cached.
  static constexpr size_t kMostRoutes = 250'000;

  struct Key {
    std::string start_place;
    std::string goal_place;
    Body body;

    friend bool operator==(const Key&, const Key&) = default;

    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Key& key) {
      return Hash::combine(std::move(hash), key.start_place, key.goal_place, key.body.radius,
                           key.body.own_costs);
    }
  };

  size_t size() const;

  // As Solver::Solve. `solver` is for `router`.
  Source Solve(const Key& key, const Router& router, Solver& solver, const Spot& start,
               const Spot& goal, Route& route);

 private:
  struct Entry {
    Point start;
    Point goal;
    uint64_t serial;  // Of the network in which the route was the cheapest.
    Route route;
  };

  std::shared_ptr<const Entry> Find(const Key& key) const;
  void Put(const Key& key, Entry entry, const Places& places);

  mutable std::mutex mutex_;
  absl::flat_hash_map<Key, std::shared_ptr<const Entry>> entries_;
  size_t until_sweep_ = 0;  // New routes to go before those of places that are gone are dropped.
};

}  // namespace wend
