#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "routing/index/difference.h"
#include "routing/index/index_reader.h"
#include "routing/network/network.h"
#include "routing/network/snapping.h"
#include "routing/repair/opening_bound.h"
#include "routing/repair/repair.h"
#include "routing/route.h"
#include "runtime/job.h"
#include "runtime/pool.h"

namespace wend {

// Makes use of an index of an earlier version, in steps that each cost more than the last. A step
// is about the question that Ask was last given. For one thread.
class Reviser {
 public:
  // What is known of the route in hand.
  enum class Standing {
    kVoid,     // It means nothing.
    kBlocked,  // It is the index's own, and no longer as cheap.
    kClear,    // No path that stays out of the openings costs less. There may be none.
  };

  // `difference` is that of `now` from the index of `reader`. The arguments must outlive this.
  Reviser(const Network& now, const Difference& difference, IndexReader& reader, Job& job)
      : now_(now), difference_(difference), reader_(reader), job_(job) {}

  // Makes `route` the index's own, or another of the same cost if that is blocked. The ends must
  // outlive the steps that follow.
  Standing Ask(const Spot& start, std::span<const Spot> goals, Route& route, Source& source);

  // Replaces a route that is kBlocked.
  Standing Mend(Route& route);

  // Whether a path through an opening may cost less than `cost`.
  bool MayBeBeaten(double cost);

  // After MayBeBeaten was true. Makes `route` the way by new links, if that is clear and provably
  // the cheapest of all.
  bool TakeNewLinks(Route& route);

  // After MayBeBeaten. Returns whether Bound can guide a search for a path under that cost.
  bool PrepareToGuide();
  double Bound(NodeId node) const;

  // The nodes that Mend has settled, in all calls so far.
  uint64_t expansions() const { return expansions_; }

 private:
  const Closings& closed() const { return difference_.Closed(reader_.index().network()); }
  bool FindTies(Route& route);

  const Network& now_;
  const Difference& difference_;
  IndexReader& reader_;
  Job& job_;
  Pool<Repair>::Loan repair_;
  std::optional<OpeningBound> opening_bound_;
  uint64_t expansions_ = 0;

  const Spot* start_ = nullptr;
  std::span<const Spot> goals_;
  std::optional<Spot> old_start_;  // These two are in the index's network, which may lack some.
  Spots old_goals_;
  size_t blocked_hop_ = 0;  // The first that no tie gets round.
  std::vector<NodeId> tied_;
  std::optional<double> through_openings_;  // If `opening_bound_` is aimed.
  Route leg_;
};

}  // namespace wend
