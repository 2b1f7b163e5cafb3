#pragma once

#include <memory>
#include <span>
#include <vector>

#include "routing/navigator.h"
#include "routing/routing.h"
#include "runtime/job.h"
#include "tests/bench/maps.h"

namespace wend::bench {

// Wend in this process, on one map, for one kind of path of the default mover.
class LinkedWend {
 public:
  // Returns once the index is built.
  LinkedWend(const Map& map, PathKind kind, const Routing::Options& options);

  // Finds whole paths, points included, and returns their costs.
  std::vector<double> Ask(std::span<const Trip> trips, Job& job) const;
  std::vector<double> Ask(std::span<const Trip> trips) const;

  const RoutingCounters& counters() { return routing_.counters(); }

 private:
  PathKind kind_;
  Routing routing_;
  std::shared_ptr<const Navigator> navigator_;
};

inline constexpr Routing::Options kNoCache = {.route_cache_bytes = 0};

}  // namespace wend::bench
