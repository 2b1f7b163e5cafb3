#include "routing/solver.h"

#include <algorithm>
#include <utility>

#include "routing/network/compass.h"

namespace wend {
namespace {

// Adds the time until its end to a total.
class Stopwatch {
 public:
  explicit Stopwatch(std::chrono::nanoseconds& total) : total_(total) {}
  ~Stopwatch() { total_ += std::chrono::steady_clock::now() - began_; }

 private:
  std::chrono::nanoseconds& total_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace

Solver::Solver(const Router& router, Job& job)
    : router_(router),
      network_(router.network()),
      job_(job),
      cache_(router.cache()),
      basis_(router.shelf().Acquire()) {
  if (basis_.index == nullptr) return;
  reader_.emplace(*basis_.index, cache_, job);
  if (!basis_.exact) reviser_.emplace(network_, *basis_.difference, *reader_, job);
}

Solver::~Solver() {
  router_.uses() += queries_;
  router_.shelf().Report(queries_, searching_);
  if (cache_lookups_ == 0) return;
  router_.routing().counters().cache_hits += cache_hits_;
  router_.routing().counters().cache_misses += cache_lookups_ - cache_hits_;
}

void Solver::ExpectOneGoal(size_t queries) { tree_.queries = queries; }

Source Solver::Solve(const Spot& start, std::span<const Spot> goals, Route& route, double limit) {
  ++queries_;
  const Question question = {start, goals, limit};
  if (AskGoalTree(question, route)) return Source::kSearched;
  ++tree_.solved;
  const Source source =
      basis_.exact ? reader_->Find(start, goals, route) : SolveOutdated(question, route);
  if (goals.size() == 1) Count(source);
  return source;
}

void Solver::SolveEach(std::span<Trip> trips) {
  if (has_exact_labels()) {
    queries_ += trips.size();
    reader_->FindEach(trips);
    for (const Trip& trip : trips) Count(trip.source);
    return;
  }
  if (reviser_ && basis_.index->has_labels() && trips.size() > 1) reviser_->Expect(trips);
  for (Trip& trip : trips) trip.source = Solve(trip.start, {&trip.goal, 1}, trip.route);
}

void Solver::Count(Source source) {
  if (cache_ != nullptr) ++cache_lookups_;
  if (source == Source::kCache) ++cache_hits_;
}

Source Solver::SolveOutdated(const Question& question, Route& route) {
  const bool cached = cache_ != nullptr && question.goals.size() == 1;
  if (cached && Recall(question, route)) return Source::kCache;
  route.Reset();
  const Source source = reviser_ ? Revise(question, route) : SearchFor(question, false, route);
  const bool is_own = source != Source::kIndex && source != Source::kCache;
  if (cached && is_own && !cancelled() && (route.exists() || question.limit == kInfinity)) {
    cache_->Put({router_.series(), question.start, question.goals.front()}, network_.serial(),
                route);
  }
  return source;
}

// A route that was searched for in this world's history.
bool Solver::Recall(const Question& question, Route& route) {
  const RouteCache::Key key(router_.series(), question.start, question.goals.front());
  const std::optional<uint64_t> serial = cache_->Get(key, route);
  if (!serial) return false;
  if (*serial == network_.serial()) return true;
  if (!Survives(question.start, question.goals.front(), route, *serial)) return false;
  cache_->Put(key, network_.serial(), route);
  return true;
}

bool Solver::Survives(const Spot& start, const Spot& goal, const Route& route,
                      uint64_t serial) const {
  const std::optional<std::span<const Box>> opened = router_.opening_log().Since(serial);
  if (!opened) return false;
  if (!opened->empty() &&
      Compass(network_, {&goal, 1}, *opened).BoundThroughOpenings(start.point) < route.cost) {
    return false;
  }
  return !route.exists() || route.Allows(network_.Follow(start, route.nodes, goal).cost);
}

Source Solver::Revise(const Question& question, Route& route) {
  const auto began = std::chrono::steady_clock::now();
  Source source = Source::kRepaired;
  const Reviser::Verdict verdict =
      reviser_->Revise(question.start, question.goals, question.limit, route, source);
  if (source == Source::kRepaired || !basis_.difference->opened().empty()) {
    searching_ += std::chrono::steady_clock::now() - began;
  }
  if (verdict == Reviser::Verdict::kCheapest) return source;
  return SearchFor(question, verdict == Reviser::Verdict::kGuided, route);
}

// `route` is one that is clear, or none.
Source Solver::SearchFor(const Question& question, bool guided, Route& route) {
  const Stopwatch stopwatch(searching_);
  const auto [start, goals, limit] = question;
  network_.TryDirect(start, goals, route);
  const Compass compass(network_, goals);
  const double slack = network_.space().LeastCostOf(2 * network_.space().tolerance());
  if (route.exists() ? route.cost <= compass.Bound(start.point) + slack
                     : !network_.Connected(start, goals)) {
    return Source::kEnds;
  }
  const auto guide = [&](NodeId node) {
    const double straight = compass.Bound(network_.PointOf(node));
    return guided ? std::max(straight, reviser_->Bound(node)) : straight;
  };
  found_.Reset();
  found_.cost = std::min(route.bar(), limit);
  if (search_ == nullptr) search_ = Search::Borrow();
  search_->Begin(network_, {&start, 1}, Direction::kOut, guide);
  cancelled_ = !search_->Meet(goals, guide, job_, found_) || cancelled_;
  expansions_ += search_->expansions();
  if (!found_.nodes.empty()) {
    std::swap(route, found_);
  } else if (route.cost > limit) {
    route.Reset();
  }
  return guided ? Source::kRepaired : Source::kSearched;
}

// The tree may cost half of what the queries would on their own, judging by those so far.
bool Solver::AskGoalTree(const Question& question, Route& route) {
  if (tree_.queries == 0) return false;
  constexpr uint64_t kRepairWeight = 3;  // Its nodes take this many times as long as the tree's.
  const uint64_t spent = expansions_ + (reader_ ? reader_->expansions() : 0) +
                         (reviser_ ? kRepairWeight * reviser_->expansions() : 0);
  if (spent == 0) return false;
  if (tree_.search == nullptr) {
    tree_.search = Search::Borrow();
    tree_.goals.assign(question.goals.begin(), question.goals.end());
    tree_.search->Begin(network_, question.goals, Direction::kIn, Search::Unguided);
  }
  if (!std::ranges::equal(tree_.goals, question.goals, SamePlace) ||
      !network_.Connected(question.start, question.goals)) {
    return false;
  }
  route.Reset();
  network_.TryDirect(question.start, question.goals, route);
  const Stopwatch stopwatch(searching_);
  return tree_.search->Meet({&question.start, 1}, Search::Unguided, job_, route,
                            spent * tree_.queries / tree_.solved / 2);
}

}  // namespace wend
