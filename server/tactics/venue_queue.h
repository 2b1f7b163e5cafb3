#pragma once

#include <functional>
#include <queue>
#include <string>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "routing/router.h"
#include "worlds/places.h"

namespace wend {

// No walk between the points costs less.
double LeastCostBetween(const Router& router, Point from, Point to);

// The places that have a tag, in order of the least that a walk to them could cost. It looks in
// ever wider squares round the start, so remote places cost nothing until their turn nears.
class VenueQueue {
 public:
  using Filter = absl::FunctionRef<bool(const Venue&)>;

  // Only places that are `wanted` are queued. The arguments must outlive this.
  VenueQueue(const Router& router, const std::string& tag, Filter wanted, Point start);

  // The next place, or null if none that is left could cost less than `limit`.
  const Venue* Take(double limit);

 private:
  struct Entry {
    double least_cost;
    const Venue* venue;

    bool operator>(const Entry& other) const {
      return std::tie(least_cost, venue->name()) > std::tie(other.least_cost, other.venue->name());
    }
  };

  void Widen();
  Point NearestPointOf(const Venue& venue) const;

  const Router& router_;
  const std::string& tag_;
  Filter wanted_;
  Point start_;
  double next_reach_;
  double covered_ = 0;  // Every place that could cost less has been queued.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace wend
