#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "routing/index/index_reader.h"
#include "routing/network/network.h"
#include "routing/network/snapping.h"
#include "routing/repair/difference.h"
#include "routing/repair/opening_bound.h"
#include "routing/repair/repair.h"
#include "routing/route.h"
#include "runtime/job.h"
#include "runtime/pool.h"

namespace wend {

// Answers from an index of an earlier version, as far as that can be proved right. It first finds
// the cheapest route that stays out of what has opened: the index's own, a tie, or a repair. Then
// it asks whether an opening can beat that. For one thread.
class Reviser {
 public:
  enum class Verdict {
    kCheapest,  // The route is the answer.
    kGuided,    // A search must try to beat the route, and Bound can guide it.
    kUnguided,
  };

  // `difference` is that of `now` from the index of `reader`. The arguments must outlive this.
  Reviser(const Network& now, const Difference& difference, IndexReader& reader, Job& job)
      : now_(now), difference_(difference), reader_(reader), job_(job) {}

  // Asks the index about kConvoy trips at most, side by side, for the calls of Revise that follow.
  void Expect(std::span<const Trip> trips);

  // Makes `route` one that is clear, or none. It may give none for one that costs more than
  // `limit`.
  Verdict Revise(const Spot& start, std::span<const Spot> goals, double limit, Route& route,
                 Source& source);

  // After kGuided: no path from `node` costs less, if it is part of one that beats the route.
  double Bound(NodeId node) const;

  // The nodes that repairs have settled, in all calls so far.
  uint64_t expansions() const { return expansions_; }

 private:
  // What is known of the route in hand.
  enum class Standing {
    kVoid,     // It means nothing.
    kBlocked,  // It is the index's own, and no longer as cheap.
    kClear,    // No path that stays out of the openings costs less. There may be none.
  };

  const Closings& closed() const { return difference_.Closed(reader_.index().network()); }
  Standing AskIndex(Route& route, Source& source);
  Source FindOld(Route& route);
  bool FindTies(Route& route);
  Standing RunRepair(Route& route);

  // Whether a path through an opening may cost less than `cost`. The next two depend on it.
  bool MayBeBeaten(double cost);
  // Makes `route` the way by new links, if that is clear and as cheap as the bound.
  bool TakeNewLinks(Route& route);
  bool PrepareToGuide();

  const Network& now_;
  const Difference& difference_;
  IndexReader& reader_;
  Job& job_;
  Pool<Repair>::Loan repair_;
  std::optional<OpeningBound> opening_bound_;
  uint64_t expansions_ = 0;

  std::vector<Trip> expected_;  // In the index's network, with spare ones after them.
  std::span<Trip> unclaimed_;

  const Spot* start_ = nullptr;
  std::span<const Spot> goals_;
  std::optional<Spot> old_start_;  // These two are in the index's network, which may lack some.
  Spots old_goals_;
  size_t blocked_hop_ = 0;                  // The first that no tie gets round.
  std::vector<NodeId> nodes_;               // Of a route that is being made.
  std::optional<double> through_openings_;  // If `opening_bound_` is aimed.
  Route leg_;
};

}  // namespace wend
