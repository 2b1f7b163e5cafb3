// Several callers edit, copy, delete and ask at random, on real workers, while a small cache churns
// and indexes arrive when they will. Each answer is checked on the version that gave it.
#include <gtest/gtest.h>

#include <chrono>
#include <map>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "engine/engine.h"
#include "routing/path_batch.h"
#include "runtime/workers.h"
#include "tests/engine/plain_map.h"
#include "worlds/grid/grid_map.h"

namespace wend {
namespace {

constexpr int kSide = PlainMap::kSide;

// Keeps the plain map of every version of every world.
class ModelJournal final : public Journal {
 public:
  PlainMap At(const Snapshot& snapshot) {
    const std::lock_guard lock(mutex_);
    return versions_.at({snapshot.settings, snapshot.version});
  }

  absl::Status Created(const WorldPlan& plan, const Snapshot& made) override {
    const std::lock_guard lock(mutex_);
    latest_[plan.name] = plan.world ? PlainMap() : PlainMap(latest_.at(plan.copy_of));
    versions_[{made.settings, made.version}] = latest_[plan.name];
    return absl::OkStatus();
  }

  absl::Status Edited(const std::string& name, const Step& step) override {
    const std::lock_guard lock(mutex_);
    for (const Edit& edit : step.tick.edits) latest_.at(name).Apply(edit);
    versions_[{step.before.settings, step.before.version + 1}] = latest_.at(name);
    return absl::OkStatus();
  }

 private:
  std::mutex mutex_;
  std::map<std::string, PlainMap> latest_;
  std::map<std::pair<std::shared_ptr<const WorldSettings>, uint64_t>, PlainMap> versions_;
};

// From one cell to each of `goals`.
struct Errands final : PathBatch {
  Errands(int start, std::vector<int> goals) : start(start), goals(std::move(goals)) {}

  size_t size() const override { return goals.size(); }

  absl::Status Read(size_t item, PathQuery& query) const override {
    query = {.start = PlainMap::Centre(start),
             .goal = PlainMap::Centre(goals[item]),
             .snap_distance = 0};
    return absl::OkStatus();
  }

  void Write(size_t item, const PathQuery&, const Path& path) override {
    costs[item] = path.outcome == Outcome::kFound ? path.cost : -1;
  }

  std::vector<double> Costs(const Navigator& navigator, PathKind kind, Job& job) {
    costs.resize(goals.size());
    FindPaths(navigator, kind, {}, *this, job);
    return costs;
  }

  int start;
  std::vector<int> goals;
  std::vector<double> costs;
};

class Model {
 public:
  explicit Model(bool terrain) : terrain_(terrain) {
    GridMap map = {.width = kSide, .height = kSide, .cells = std::vector(kSide * kSide, kGround)};
    for (const char* cost : {"0.5", "3"}) map.areas.Define({cost, std::stod(cost)}).IgnoreError();
    EXPECT_TRUE(
        engine_.Create({.name = "0", .world = *MakeGridWorld(map), .movers = {{"m", {}}}}).ok());
  }

  RoutingCounters& counters() { return routing_.counters(); }

  void Step(std::mt19937& random, Job& job) {
    const std::string name = std::to_string(random() % 4);
    const std::string other = std::to_string(1 + random() % 3);
    const absl::StatusOr<std::shared_ptr<LiveWorld>> world = engine_.Find(name);
    const size_t dice = random() % 100;
    if (dice < 2) return job.Aside([&] { engine_.Delete(other).IgnoreError(); });
    if (dice < 8) {
      return job.Aside(
          [&] { engine_.Create({.name = other, .replace = true, .copy_of = name}).IgnoreError(); });
    }
    if (!world.ok()) return;
    Tick tick;
    if (dice < 40) tick.edits = {RandomEdit(random), RandomEdit(random)};
    const absl::StatusOr<TickResult> result = (*world)->Run(tick, job);
    if (absl::IsNotFound(result.status())) return;
    ASSERT_TRUE(result.ok()) << result.status();
    Ask(*result->snapshot, random, job);
    if (random() % 8 == 0) job.Aside([&] { AwaitIndexes(*result->snapshot->navigator); });
  }

 private:
  static void AwaitIndexes(const Navigator& navigator) {
    while (!navigator.settled()) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

  Edit RandomEdit(std::mt19937& random) const {
    const auto below = [&random](int end) { return static_cast<int>(random() % end); };
    const std::string id = std::to_string(below(8));
    const Point corner = {1.0 * below(kSide), 1.0 * below(kSide)};
    const Zone zone = Zone::Around({corner, corner + Point{1.0 + below(4), 1.0 + below(2)}});
    constexpr const char* kAreas[] = {"wall", "ground", "ground", "0.5", "3"};
    switch (below(8)) {
      case 0:
        return Link{id, PlainMap::Centre(below(kSide * kSide)),
                    PlainMap::Centre(below(kSide * kSide)), below(10), below(2) == 0};
      case 1:
        return RemoveLink{id};
      case 2:
      case 3:
        return Obstacle{id, zone};
      case 4:
        return RemoveObstacle{id};
      default:
        return Paint{zone, kAreas[below(terrain_ ? 5 : 3)]};
    }
  }

  // The ends come from a small set, so that routes are asked for again after edits.
  void Ask(const Snapshot& snapshot, std::mt19937& random, Job& job) {
    const auto landmark = [&random] {
      return static_cast<int>(random() % 12 * 67 % (kSide * kSide));
    };
    Errands errands(landmark(), {landmark(), landmark(), landmark(), landmark()});
    const PlainMap map = journal_.At(snapshot);
    const std::vector<double> plain = map.CostsFrom(errands.start);
    const std::vector<double> steps = errands.Costs(*snapshot.navigator, PathKind::kSteps, job);
    const std::vector<double> smooth = errands.Costs(*snapshot.navigator, PathKind::kSmooth, job);
    const auto fresh = *Navigator::Create(snapshot.world().shared_from_this(), {}, no_indexes_);
    const std::vector<double> searched = errands.Costs(*fresh, PathKind::kSmooth, job);
    for (size_t i = 0; i < errands.size(); ++i) {
      const double want = std::isinf(plain[errands.goals[i]]) ? -1 : plain[errands.goals[i]];
      EXPECT_NEAR(steps[i], want, 1e-3);
      EXPECT_EQ(smooth[i] < 0, want < 0);
      EXPECT_LE(smooth[i], want + 1e-3);
      if (map.uniform()) {
        EXPECT_NEAR(smooth[i], searched[i], 1e-3);
      }
    }
  }

  const bool terrain_;
  Routing routing_{{.route_cache_bytes = 64 << 10, .index_memory_bytes = 2 << 20}};
  Routing no_indexes_{{.route_cache_bytes = 0, .index_memory_bytes = 0}};
  ModelJournal journal_;
  Engine engine_{routing_, journal_, {}};
};

TEST(Model, EachAnswerIsRightOnTheVersionThatGaveIt) {
  for (uint32_t seed = 0; seed < 6; ++seed) {
    Model model(/*terrain=*/seed % 2 == 1);
    {
      Workers workers(3, 100);
      for (uint32_t caller = 0; caller < 4; ++caller) {
        workers.Submit(caller, {}, [&model, seed, caller](Job& job) {
          SCOPED_TRACE(testing::Message() << "seed " << seed);
          std::mt19937 random(seed * 4 + caller);
          for (int step = 0; step < 150 && !testing::Test::HasFailure(); ++step)
            model.Step(random, job);
        });
      }
    }
    if (HasFailure()) return;
    EXPECT_GT(model.counters().cache_hits, 0);
    EXPECT_GT(model.counters().label_builds, 0);
  }
}

}  // namespace
}  // namespace wend
