#pragma once

#include <cstdint>
#include <span>

#include "routing/index/index.h"
#include "routing/network/snapping.h"
#include "routing/route.h"
#include "routing/route_cache.h"
#include "runtime/job.h"
#include "runtime/pool.h"

namespace wend {

// Finds cheapest routes in an index's own network. They are cached under that network, so all
// worlds that share the index share them. For one thread.
class IndexReader {
 public:
  // `cache` may be null. The arguments must outlive this.
  IndexReader(const Index& index, RouteCache* cache, Job& job)
      : index_(index), cache_(cache), job_(job), probe_(index.Probe()) {}

  const Index& index() const { return index_; }
  IndexProbe& probe() { return *probe_; }

  Source Find(const Spot& start, std::span<const Spot> goals, Route& route);

  // The same for each of kConvoy trips at most.
  void FindEach(std::span<Trip> trips);

  // Aims the probe, unless it is aimed there already.
  void Aim(std::span<const Spot> goals);
  // The same as IndexProbe::AimAlso.
  void AimAlso(std::span<const HubEntry> label, float cost);

  bool cancelled() const { return cancelled_; }

  // By an index with no labels, in all calls so far.
  uint64_t expansions() const { return expansions_; }

 private:
  void Untangle(Route& route) const;
  void AskProbe(const Spot& start, std::span<const Spot> goals, Route& route);

  const Index& index_;
  RouteCache* cache_;
  Job& job_;
  Pool<IndexProbe>::Loan probe_;
  Spots aimed_at_;  // Empty if that is unknown.
  bool cancelled_ = false;
  uint64_t expansions_ = 0;
};

}  // namespace wend
