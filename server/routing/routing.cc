#include "routing/routing.h"

#include "routing/route_cache.h"
#include "routing/upkeep/index_keeper.h"

namespace wend {

Routing::Routing(const Options& options)
    : cache_(options.route_cache_bytes > 0 ? std::make_unique<RouteCache>(options.route_cache_bytes)
                                           : nullptr),
      keeper_(std::make_unique<IndexKeeper>(options.index_memory_bytes, counters_)) {}

Routing::~Routing() = default;

}  // namespace wend
