#include "routing/solver.h"

#include <algorithm>
#include <utility>

#include "routing/network/compass.h"
#include "routing/repair/old_bound.h"

namespace wend {
namespace {

// With more goals than this, trying the direct hop to each at every node costs more than it saves.
constexpr size_t kMostGuidedGoals = 8;

bool SameSpots(std::span<const Spot> some, std::span<const Spot> others) {
  return std::ranges::equal(some, others, SamePlace);
}

// Where links cost nothing, a hub beyond one ties with the way past it, and a route through that
// hub goes there and back.
void EraseLoops(std::vector<NodeId>& nodes) {
  for (auto node = nodes.begin(); node != nodes.end(); ++node) {
    if (IsPort(*node)) nodes.erase(node + 1, std::find(nodes.rbegin(), nodes.rend(), *node).base());
  }
}

}  // namespace

Solver::Solver(const Router& router, Job& job)
    : router_(router),
      network_(router.network()),
      job_(job),
      cache_(router.cache()),
      basis_(router.shelf().Acquire()),
      probe_(basis_.index != nullptr ? basis_.index->Probe() : nullptr) {}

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
      basis_.exact ? AskIndex(start, goals, route) : SolveOutdated(question, route);
  if (goals.size() == 1) Count(source);
  return source;
}

void Solver::SolveEach(std::span<Trip> trips) {
  if (has_exact_labels()) {
    queries_ += trips.size();
    AskIndex(trips);
    for (const Trip& trip : trips) Count(trip.source);
    return;
  }
  for (Trip& trip : trips) trip.source = Solve(trip.start, {&trip.goal, 1}, trip.route);
}

void Solver::Count(Source source) {
  if (cache_ != nullptr) ++cache_lookups_;
  if (source == Source::kCache) ++cache_hits_;
}

Source Solver::SolveOutdated(const Question& question, Route& route) {
  const bool cached = cache_ != nullptr && question.goals.size() == 1;
  if (cached && Recall(question, route)) return Source::kCache;
  const bool guided = basis_.index != nullptr && AdoptGoals(question.goals);
  const auto old_start =
      guided ? basis_.index->network().space().Adopt(question.start) : std::nullopt;
  if (old_start) {
    const Source source = AskIndex(*old_start, old_goals_, route);
    if (!MayBeBeaten(question, route, basis_.difference->opened()) &&
        IsAsCheap(question, route, &basis_.difference->Closed(basis_.index->network()))) {
      return source;
    }
  }
  const auto began = std::chrono::steady_clock::now();
  const bool guides = guided && basis_.index->can_guide();
  const Source source =
      guides && old_start && Mend(question, *old_start, route)
          ? Source::kRepaired
          : SearchFor(question, guides && question.goals.size() <= kMostGuidedGoals, route);
  searching_ += std::chrono::steady_clock::now() - began;
  if (cached && !cancelled_ && (route.exists() || question.limit == kInfinity)) {
    cache_->Put({router_.series(), question.start, question.goals.front()}, network_.serial(),
                route);
  }
  return source;
}

// The cheapest route in the index's own network. All worlds that share the index share these.
Source Solver::AskIndex(const Spot& start, std::span<const Spot> goals, Route& route) {
  route.Reset();
  if (goals.size() == 1) {
    Trip trip = {start, goals.front(), std::move(route)};
    AskIndex({&trip, 1});
    route = std::move(trip.route);
    return trip.source;
  }
  basis_.index->network().TryDirect(start, goals, route);
  if (!probe_->FindNearest(start, goals, route)) AskProbe(start, goals, route);
  if (!basis_.index->network().cheap_links().empty()) EraseLoops(route.nodes);
  return Source::kIndex;
}

void Solver::AskIndex(std::span<Trip> trips) {
  const Network& indexed = basis_.index->network();
  const auto key_of = [&](const Trip& trip) {
    return RouteCache::Key(indexed.serial(), trip.start, trip.goal);
  };
  if (cache_ != nullptr) {
    for (const Trip& trip : trips) cache_->Prefetch(key_of(trip));
  }
  absl::InlinedVector<Trip*, kConvoy> missed;
  for (Trip& trip : trips) {
    const bool hit = cache_ != nullptr && cache_->Get(key_of(trip), trip.route);
    trip.source = hit ? Source::kCache : Source::kIndex;
    if (hit) continue;
    missed.push_back(&trip);
    trip.route.Reset();
    indexed.TryDirect(trip.start, {&trip.goal, 1}, trip.route);
  }
  const bool found = probe_->FindEach(missed);
  for (Trip* trip : missed) {
    if (!found) AskProbe(trip->start, {&trip->goal, 1}, trip->route);
    if (!indexed.cheap_links().empty()) EraseLoops(trip->route.nodes);
    if (cache_ != nullptr && !cancelled_) cache_->Put(key_of(*trip), indexed.serial(), trip->route);
  }
}

// `route` is the direct hop, if there is one.
void Solver::AskProbe(const Spot& start, std::span<const Spot> goals, Route& route) {
  const Network& indexed = basis_.index->network();
  const auto joined = [&](const Spot& goal) { return indexed.Connected(start, goal); };
  if (!basis_.index->has_labels() && std::ranges::none_of(goals, joined)) return;
  Aim(goals);
  const double direct = std::exchange(route.cost, route.bar());
  const std::optional<uint64_t> expansions = probe_->Find(start, job_, route);
  if (route.nodes.empty()) route.cost = direct;
  if (!expansions) route.Reset();
  cancelled_ = cancelled_ || !expansions;
  tree_.own_expansions += expansions.value_or(0);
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
  const std::optional<std::span<const Box>> opened = router_.openings().Since(serial);
  const Question question = {start, {&goal, 1}, kInfinity};
  return opened && !MayBeBeaten(question, route, *opened) &&
         IsAsCheap(question, route, /*closed=*/nullptr);
}

bool Solver::MayBeBeaten(const Question& question, const Route& route,
                         std::span<const Box> opened) const {
  return !opened.empty() &&
         Compass(network_, question.goals, opened).BoundThroughOpenings(question.start.point) <
             route.cost;
}

bool Solver::IsAsCheap(const Question& question, const Route& route, const Closings* closed) const {
  return !route.exists() || network_.CostOf(question.start, route.nodes, question.goals[route.goal],
                                            closed) <= route.cost * (1 + kCostRounding);
}

// `route` is the index's. Returns false if it is for a search to replace it.
bool Solver::Mend(const Question& question, const Spot& old_start, Route& route) {
  if (!basis_.difference->opened().empty() || !route.exists() || !IsJoined(question)) return false;
  if (repair_ == nullptr) repair_ = Repair::Borrow();
  Aim(old_goals_);
  const Index& index = *basis_.index;
  const std::optional<uint64_t> expansions =
      repair_->Run({network_, index, *probe_, basis_.difference->Closed(index.network()),
                    question.start, question.goals, old_start, old_goals_},
                   job_, route);
  tree_.own_expansions += expansions.value_or(0);
  return expansions.has_value();
}

bool Solver::IsJoined(const Question& question) const {
  return std::ranges::any_of(
      question.goals, [&](const Spot& goal) { return network_.Connected(question.start, goal); });
}

Source Solver::SearchFor(const Question& question, bool guided, Route& route) {
  const auto [start, goals, limit] = question;
  route.Reset();
  network_.TryDirect(start, goals, route);
  const Compass compass(network_, goals,
                        guided ? basis_.difference->opened() : std::span<const Box>());
  const double slack = network_.space().LeastCostOf(2 * network_.space().tolerance());
  if (route.exists() ? route.cost <= compass.Bound(start.point) + slack : !IsJoined(question)) {
    return Source::kEnds;
  }
  if (guided) Aim(old_goals_);
  const auto guide = [&](NodeId node) {
    const Point point = network_.PointOf(node);
    const double straight = compass.Bound(point);
    if (!guided) return straight;
    const double opened = compass.BoundThroughOpenings(point);
    if (opened <= straight) return straight;
    const OldBound old(network_, *basis_.index, *probe_, old_goals_);
    return std::max(
        straight, std::min(opened, old.From(node, basis_.index->graph().numbering.NumberOf(node))));
  };
  const double direct = route.cost;
  route.cost = std::min(route.bar(), limit);
  if (search_ == nullptr) search_ = Search::Borrow();
  search_->Begin(network_, {&start, 1}, Direction::kOut, guide);
  cancelled_ = !search_->Meet(goals, guide, job_, route) || cancelled_;
  tree_.own_expansions += search_->expansions();
  if (route.nodes.empty()) route.cost = direct <= limit ? direct : kInfinity;
  return guided ? Source::kRepaired : Source::kSearched;
}

// The tree may cost half of what the queries would on their own, judging by those so far.
bool Solver::AskGoalTree(const Question& question, Route& route) {
  if (tree_.queries == 0 || tree_.own_expansions == 0) return false;
  if (tree_.search == nullptr) {
    tree_.search = Search::Borrow();
    tree_.goals.assign(question.goals.begin(), question.goals.end());
    tree_.search->Begin(network_, question.goals, Direction::kIn, Search::Unguided);
  }
  if (!SameSpots(tree_.goals, question.goals) || !IsJoined(question)) return false;
  route.Reset();
  network_.TryDirect(question.start, question.goals, route);
  const uint64_t allowance = tree_.own_expansions * tree_.queries / tree_.solved / 2;
  const auto began = std::chrono::steady_clock::now();
  const bool met =
      tree_.search->Meet({&question.start, 1}, Search::Unguided, job_, route, allowance);
  searching_ += std::chrono::steady_clock::now() - began;
  return met;
}

bool Solver::AdoptGoals(std::span<const Spot> goals) {
  old_goals_.clear();
  for (const Spot& goal : goals) {
    const std::optional<Spot> old = basis_.index->network().space().Adopt(goal);
    if (!old) return false;
    old_goals_.push_back(*old);
  }
  return true;
}

void Solver::Aim(std::span<const Spot> goals) {
  if (SameSpots(goals, aimed_at_)) return;
  aimed_at_.assign(goals.begin(), goals.end());
  probe_->Aim(goals);
}

}  // namespace wend
