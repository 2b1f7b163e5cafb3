#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>

#include "routing/index/index_reader.h"
#include "routing/network/search.h"
#include "routing/network/snapping.h"
#include "routing/path.h"
#include "routing/repair/reviser.h"
#include "routing/route.h"
#include "routing/route_cache.h"
#include "routing/router.h"
#include "runtime/job.h"

namespace wend {

// Finds cheapest routes between spots, by the cheapest means that is provably right: the cache, an
// index, a repair or a search that an outdated index guides, or a plain search. For one thread.
//
// One rule covers both old indexes and old cached routes. A route that was the cheapest still is if
// it costs no more than it did, and no path through what has opened since can cost less.
class Solver {
 public:
  // The arguments must outlive this. It keeps the index that is best now.
  Solver(const Router& router, Job& job);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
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
  bool cancelled() const { return cancelled_ || (reader_ && reader_->cancelled()); }

  // Whether a route that was the cheapest in the network `serial`, of this history, provably still
  // is.
  bool Survives(const Spot& start, const Spot& goal, const Route& route, uint64_t serial) const;

 private:
  struct Question {
    const Spot& start;
    std::span<const Spot> goals;
    double limit;
  };

  void Count(Source source);
  Source SolveOutdated(const Question& question, Route& route);
  bool Recall(const Question& question, Route& route);
  Source Revise(const Question& question, Route& route);
  Source SearchFor(const Question& question, bool guided, Route& route);
  bool AskGoalTree(const Question& question, Route& route);

  const Router& router_;
  const Network& network_;
  Job& job_;
  RouteCache* cache_;
  Basis basis_;
  std::optional<IndexReader> reader_;  // If there is an index,
  std::optional<Reviser> reviser_;     // and it is outdated.
  Pool<Search>::Loan search_;
  Route found_;

  // The search outwards from a goal that many queries share.
  struct GoalTree {
    Pool<Search>::Loan search;
    Spots goals;
    uint64_t queries = 0;  // That are expected to share it.
    uint64_t solved = 0;   // Without it so far.
  } tree_;

  bool cancelled_ = false;
  uint64_t queries_ = 0;
  uint64_t cache_lookups_ = 0;
  uint64_t cache_hits_ = 0;
  uint64_t expansions_ = 0;                // By searches for single queries.
  std::chrono::nanoseconds searching_{0};  // For want of an exact index.
};

}  // namespace wend
