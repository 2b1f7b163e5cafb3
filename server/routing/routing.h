#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "routing/path.h"

namespace wend {

class IndexKeeper;
class RouteCache;

// Running totals, for metrics. Any thread may read them.
struct RoutingCounters {
  using Count = std::atomic<uint64_t>;

  std::array<std::array<Count, kOutcomes>, 2> outcomes{};  // By PathKind, then Outcome.
  std::array<std::array<Count, kSources>, 2> sources{};    // By PathKind, then Source.
  Count cache_hits = 0;
  Count cache_misses = 0;
  Count label_builds = 0;      // Index builds that ended with hub labels,
  Count landmark_builds = 0;   // that outgrew their budget and settled for landmarks,
  Count abandoned_builds = 0;  // and that nobody wanted any more, or that found no memory.
  Count build_microseconds = 0;
  Count index_evictions = 0;
  Count index_bytes = 0;  // Held now.
};

// What all worlds' routing shares: the route cache, and the thread and memory for indexes.
// Thread-safe. It must outlive every Navigator.
class Routing {
 public:
  struct Options {
    size_t route_cache_bytes = size_t{64} << 20;     // 0: no cache.
    size_t index_memory_bytes = size_t{2048} << 20;  // 0: no indexes.
  };

  explicit Routing(const Options& options);
  ~Routing();

  RoutingCounters& counters() { return counters_; }
  RouteCache* cache() { return cache_.get(); }  // Null when it is off.
  IndexKeeper& keeper() { return *keeper_; }

 private:
  RoutingCounters counters_;
  std::unique_ptr<RouteCache> cache_;
  std::unique_ptr<IndexKeeper> keeper_;
};

}  // namespace wend
