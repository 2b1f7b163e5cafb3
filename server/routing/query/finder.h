#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "routing/path.h"
#include "routing/query/goals.h"
#include "routing/query/walk_out.h"
#include "routing/route.h"
#include "routing/route_store.h"
#include "routing/router.h"
#include "routing/solver.h"
#include "runtime/job.h"

namespace wend {

// Turns queries into paths for one router: resolves their ends, has the solver join them, and draws
// the route. For one thread, and a short run of queries.
class Finder {
 public:
  // The arguments must outlive this. With no `store`, routes between places are like any others.
  Finder(const Router& router, Job& job, RouteStore* store = nullptr);

  // Answers `query`, whatever mover it names. If the job is cancelled the answer means nothing.
  void Find(const PathQuery& query, Path& path);

  // The same for each of kConvoy queries at most, and quicker than one at a time.
  void FindEach(std::span<const PathQuery> queries, Path& path,
                absl::FunctionRef<void(size_t query)> answered);

  // There will be `queries` calls, and all will have the same goal.
  void ExpectOneGoal(size_t queries) { solver_.ExpectOneGoal(queries); }

 private:
  // The best way so far, over all the places where the start may be.
  struct Best {
    size_t start = 0;
    Route route;
    Spot end;
  };

  // Sets the ends of `trip`, if `query` asks only for the way between two spots where it stands.
  bool AsTrip(const PathQuery& query, Trip& trip) const;
  void Conclude(const PathQuery& query, const Trip& trip, Path& path);

  void FindByPlaces(const PathQuery& query, Path& path);
  void FindIgnoring(const PathQuery& query, Path& path);
  void FindHeld(const PathQuery& query, Path& path);
  void FindFresh(const PathQuery& query, Path& path);
  // Draws best_, after the way out of an avoided area if there is one, and applies the cost limit.
  void Draw(const PathQuery& query, const Spot& start, const WalkOut* way, Path& path) const;
  DrawStyle StyleOf(const PathQuery& query) const;

  // Each makes best_ a route if it can, and gives the outcome.
  Outcome Reach(std::span<const Spot> starts, const Goals& goals, double limit, Path& path);
  Outcome ComeNear(std::span<const Spot> starts, std::span<const Point> aims, Path& path);

  // Solves from one start, and returns whether that beats best_, which then holds the route.
  bool Try(std::span<const Spot> starts, size_t start, std::span<const Spot> goals, double limit,
           Path& path);

  const Router& router_;
  Job& job_;
  bool is_mesh_;
  Solver solver_;
  Route route_;
  Best best_;
  std::vector<Trip> trips_;
  RouteStore* store_;
  std::optional<RouteStore::Key> stored_as_;  // While a query between places is answered.

  // The world less the obstacles that the last such query ignored.
  std::vector<std::string> ignored_;
  std::unique_ptr<const Router> aside_;
};

}  // namespace wend
