#pragma once

#include <chrono>
#include <cstdint>
#include <span>

#include "routing/index/index.h"
#include "routing/network/search.h"
#include "routing/network/snapping.h"
#include "routing/path.h"
#include "routing/repair/repair.h"
#include "routing/route.h"
#include "routing/route_cache.h"
#include "routing/router.h"
#include "runtime/job.h"

namespace wend {

// Finds cheapest routes between spots, by the cheapest means that is provably right: the cache, an
// index, a search that an outdated index guides, or a plain search. For one thread.
//
// One rule covers both old indexes and old cached routes. A route that was the cheapest still is if
// it costs no more than it did, and no path through what has opened since can cost less.
class Solver {
 public:
  // The arguments must outlive this. It keeps the index that is best now.
  Solver(const Router& router, Job& job);
  ~Solver();

  // Gives the cheapest route from `start` to any of `goals`, or none. It may also give none for a
  // route that costs more than `limit`.
  Source Solve(const Spot& start, std::span<const Spot> goals, Route& route,
               double limit = kInfinity);

  // The same for each of kConvoy trips at most, and quicker than one at a time.
  void SolveEach(std::span<Trip> trips);

  // There will be `queries` calls, and all will have the same goals, so one search may serve them
  // all.
  void ExpectOneGoal(size_t queries);

  bool has_exact_labels() const { return basis_.exact && basis_.index->has_labels(); }
  bool cancelled() const { return cancelled_; }

  // Whether a route that was the cheapest in the network `serial`, of this history, provably still
  // is.
  bool Survives(const Spot& start, const Spot& goal, const Route& route, uint64_t serial) const;

 private:
  struct Question {
    const Spot& start;
    std::span<const Spot> goals;
    double limit;
  };

  Source SolveOutdated(const Question& question, Route& route);
  Source AskIndex(const Spot& start, std::span<const Spot> goals, Route& route);
  void AskIndex(std::span<Trip> trips);
  void AskProbe(const Spot& start, std::span<const Spot> goals, Route& route);
  void Count(Source source);
  bool Recall(const Question& question, Route& route);
  bool Mend(const Question& question, const Spot& old_start, Route& route);
  Source SearchFor(const Question& question, bool guided, Route& route);
  bool AskGoalTree(const Question& question, Route& route);

  bool AdoptGoals(std::span<const Spot> goals);
  void Aim(std::span<const Spot> goals);
  bool IsJoined(const Question& question) const;
  bool MayBeBeaten(const Question& question, const Route& route, std::span<const Box> opened) const;
  bool IsAsCheap(const Question& question, const Route& route, const Closings* closed) const;

  const Router& router_;
  const Network& network_;
  Job& job_;
  RouteCache* cache_;
  Basis basis_;
  Pool<IndexProbe>::Loan probe_;
  Spots aimed_at_;
  Spots old_goals_;  // In the index's network.
  Pool<Search>::Loan search_;
  Pool<Repair>::Loan repair_;

  // The search outwards from a goal that many queries share.
  struct GoalTree {
    Pool<Search>::Loan search;
    Spots goals;
    uint64_t queries = 0;         // That are expected to share it.
    uint64_t solved = 0;          // Without it so far,
    uint64_t own_expansions = 0;  // and at this price.
  } tree_;

  bool cancelled_ = false;
  uint64_t queries_ = 0;
  uint64_t cache_lookups_ = 0;
  uint64_t cache_hits_ = 0;
  std::chrono::nanoseconds searching_{0};
};

}  // namespace wend
