#include "routing/path_batch.h"

#include <algorithm>
#include <array>
#include <list>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "routing/query/finder.h"
#include "routing/router.h"

namespace wend {
namespace {

// Fewer queries than this gain nothing from a shared search.
constexpr size_t kSmallestGroup = 16;

// Answers items of a batch on one thread, and adds their counts to the totals when it is done.
class BatchWorker {
 public:
  BatchWorker(const Navigator& navigator, PathKind kind, const Mover& mover, PathBatch& batch,
              Job& job)
      : navigator_(navigator), kind_(kind), mover_(mover), batch_(batch), job_(job) {}

  ~BatchWorker() {
    RoutingCounters& counters = navigator_.routing().counters();
    AddTo(counters.outcomes[std::to_underlying(kind_)], outcomes_);
    AddTo(counters.sources[std::to_underlying(kind_)], sources_);
  }

  // Queries for the batch's own mover wait until they make a convoy, or Flush is called.
  void Take(size_t item) {
    if (queries_.size() == waiting_.size()) queries_.emplace_back();
    PathQuery& query = queries_[waiting_.size()];
    const absl::Status status = batch_.Read(item, query);
    query.kind = kind_;
    if (!status.ok()) return Refuse(item, query, status);
    if (query.mover) return Answer({&item, 1}, {&query, 1}, *query.mover);
    waiting_.push_back(item);
    if (waiting_.size() == kConvoy) Flush();
  }

  void Flush() {
    if (!waiting_.empty()) Answer(waiting_, {queries_.data(), waiting_.size()}, mover_);
    waiting_.clear();
  }

  // The items have one goal. Fresh finders make its answers depend on the group alone.
  void AnswerGroup(std::span<const size_t> items) {
    Flush();
    askers_.clear();
    group_size_ = items.size();
    for (const size_t item : items) {
      if (job_.Continue()) Take(item);
      Flush();
    }
    askers_.clear();
    group_size_ = 0;
  }

 private:
  struct Asker {
    Asker(Mover walking, std::shared_ptr<const Router> routing, Job& job, RouteStore* store)
        : mover(std::move(walking)), router(std::move(routing)), finder(*router, job, store) {}

    Mover mover;
    std::shared_ptr<const Router> router;
    Finder finder;
  };

  template <size_t kSize>
  static void AddTo(std::array<RoutingCounters::Count, kSize>& totals,
                    const std::array<uint64_t, kSize>& counts) {
    for (size_t i = 0; i < kSize; ++i) {
      if (counts[i] > 0) totals[i].fetch_add(counts[i], std::memory_order_relaxed);
    }
  }

  void Answer(std::span<const size_t> items, std::span<const PathQuery> queries,
              const Mover& mover) {
    const absl::StatusOr<Finder*> finder = FinderFor(mover);
    if (finder.ok()) {
      return (*finder)->FindEach(queries, path_, [&](size_t i) { Write(items[i], queries[i]); });
    }
    for (size_t i = 0; i < items.size(); ++i) Refuse(items[i], queries[i], finder.status());
  }

  void Refuse(size_t item, const PathQuery& query, const absl::Status& status) {
    path_.Reset(Outcome::kInvalid);
    path_.error = std::string(status.message());
    Write(item, query);
  }

  void Write(size_t item, const PathQuery& query) {
    ++outcomes_[std::to_underlying(path_.outcome)];
    ++sources_[std::to_underlying(path_.source)];
    batch_.Write(item, query, path_);
  }

  absl::StatusOr<Finder*> FinderFor(const Mover& mover) {
    constexpr size_t kMostAskers = 8;
    const auto known = std::ranges::find(askers_, mover, &Asker::mover);
    if (known != askers_.end()) return &known->finder;
    absl::StatusOr<std::shared_ptr<const Router>> router = navigator_.RouterFor(mover, kind_);
    if (!router.ok()) return router.status();
    if (askers_.size() == kMostAskers) askers_.pop_back();
    Finder& finder =
        askers_.emplace_front(mover, *std::move(router), job_, navigator_.route_store()).finder;
    finder.ExpectOneGoal(group_size_);
    return &finder;
  }

  const Navigator& navigator_;
  PathKind kind_;
  const Mover& mover_;
  PathBatch& batch_;
  Job& job_;
  std::list<Asker> askers_;
  size_t group_size_ = 0;
  absl::InlinedVector<size_t, kConvoy> waiting_;
  absl::InlinedVector<PathQuery, kConvoy> queries_;  // Theirs, and spare ones.
  Path path_;
  std::array<uint64_t, kOutcomes> outcomes_{};
  std::array<uint64_t, kSources> sources_{};
};

// Whether the batch's own mover has labels that are exact, which no shared search can beat.
bool NeedsNoSearch(const Navigator& navigator, PathKind kind, const Mover& mover) {
  const absl::StatusOr<std::shared_ptr<const Router>> router = navigator.RouterFor(mover, kind);
  return router.ok() && (*router)->shelf().HasExactLabels();
}

// A batch's items, with those that share a goal set apart.
struct Grouping {
  std::vector<std::vector<size_t>> groups;
  std::vector<size_t> loners;
};

Grouping GroupByGoal(const PathBatch& batch) {
  using Goal = std::tuple<double, double, double, std::string>;
  absl::flat_hash_map<Goal, size_t> number_of;
  std::vector<size_t> numbers;
  std::vector<size_t> sizes;
  PathQuery query;
  for (size_t item = 0; item < batch.size(); ++item) {
    const bool plain = batch.Read(item, query).ok() && IsFinite(query.goal) &&
                       query.goals.empty() && !query.held_route && query.goal_place.empty();
    const Goal goal = {query.goal.x, query.goal.y, query.goal.z, query.goal_obstacle};
    numbers.push_back(plain ? number_of.try_emplace(goal, sizes.size()).first->second
                            : sizes.size());
    sizes.resize(std::max(sizes.size(), numbers.back() + 1));
    ++sizes[numbers.back()];
  }
  Grouping grouping;
  absl::flat_hash_map<size_t, size_t> group_of;
  for (size_t item = 0; item < batch.size(); ++item) {
    if (sizes[numbers[item]] < kSmallestGroup) {
      grouping.loners.push_back(item);
      continue;
    }
    const auto [group, is_new] = group_of.try_emplace(numbers[item], grouping.groups.size());
    if (is_new) grouping.groups.emplace_back();
    grouping.groups[group->second].push_back(item);
  }
  return grouping;
}

}  // namespace

bool FindPaths(const Navigator& navigator, PathKind kind, const Mover& mover, PathBatch& batch,
               Job& job) {
  const bool grouped = batch.size() >= kSmallestGroup && !NeedsNoSearch(navigator, kind, mover);
  const Grouping grouping = grouped ? GroupByGoal(batch) : Grouping();
  const size_t groups = grouping.groups.size();
  const size_t tasks = grouped ? groups + grouping.loners.size() : batch.size();
  const bool whole = job.ForEach(tasks, [&](size_t begin, size_t end) {
    BatchWorker worker(navigator, kind, mover, batch, job);
    for (size_t task = begin; task < end; ++task) {
      if (task < groups) {
        worker.AnswerGroup(grouping.groups[task]);
      } else {
        worker.Take(grouped ? grouping.loners[task - groups] : task);
      }
    }
    worker.Flush();
  });
  return whole && job.Continue();
}

}  // namespace wend
