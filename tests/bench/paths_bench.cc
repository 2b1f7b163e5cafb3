// Fresh paths between random cells, with the route cache off.
#include <cmath>
#include <future>
#include <map>
#include <thread>

#include "runtime/workers.h"
#include "tests/bench/boost_astar.h"
#include "tests/bench/linked_wend.h"
#include "tests/bench/timing.h"
#include "tests/e2e/test_server.h"

namespace wend::bench {
namespace {

using MapMaker = const Map& (*)();
using CostsOfTrips = std::function<std::vector<double>(std::span<const Trip>)>;

// Times batches of state.range(0) trips, after checking `ask` against Boost.Graph's A*, and reports
// how many times as fast it is. A* gives cell steps, so it only bounds a smooth path's cost.
void TimeBesideBoost(benchmark::State& state, const Map& map, PathKind kind,
                     const CostsOfTrips& ask) {
  std::mt19937 random(2);
  const std::vector<Trip> sample = map.RandomTrips(300, random);
  static std::map<const Map*, PeerRun> runs;
  if (!runs.contains(&map)) runs[&map] = RunBoostAstar(map, sample);
  const PeerRun& boost = runs[&map];
  const std::vector<double> costs = ask(sample);
  for (size_t i = 0; i < sample.size(); ++i) {
    const double excess = costs[i] - boost.costs[i];
    if ((kind == PathKind::kSmooth ? excess : std::abs(excess)) > 1e-3) {
      return state.SkipWithError("a cost disagrees with Boost.Graph's");
    }
  }
  double total = 0;
  while (state.KeepRunning()) {
    const std::vector<Trip> trips = map.RandomTrips(state.range(0), random);
    const double seconds = SecondsTaken([&] { ask(trips); });
    state.SetIterationTime(seconds);
    total += seconds;
  }
  const int64_t paths = static_cast<int64_t>(state.iterations()) * state.range(0);
  state.SetItemsProcessed(paths);
  state.counters["boost_us"] = boost.seconds_a_path * 1e6;
  state.counters["times_boost"] = paths * boost.seconds_a_path / total;
}

void InProcess(benchmark::State& state, MapMaker map, PathKind kind) {
  const LinkedWend wend(map(), kind, kNoCache);
  TimeBesideBoost(state, map(), kind, [&](auto trips) { return wend.Ask(trips); });
}

// Loads `map` and waits for its index. The result asks it, from building a request to reading the
// reply.
CostsOfTrips AskerOf(const e2e::TestServer& server, const Map& map, PathKind kind) {
  server.Load("map", "map.txt", map.Text());
  const auto ask = [&server, smooth = kind == PathKind::kSmooth](std::span<const Trip> trips) {
    client::Tick tick("map");
    for (const auto& [start, goal] : trips) {
      const client::Position from = {static_cast<float>(start.x), static_cast<float>(start.y)};
      const client::Position to = {static_cast<float>(goal.x), static_cast<float>(goal.y)};
      smooth ? tick.AddSmoothPath(from, to) : tick.AddPath(from, to);
    }
    const client::TickResult result = e2e::Must(server.client().Send(std::move(tick)));
    std::vector<double> costs(trips.size());
    for (int i = 0; i < std::ssize(costs); ++i) {
      const client::PathView path = smooth ? result.smooth_path(i) : result.path(i);
      costs[i] = path.found() ? path->cost() : kInfinity;
    }
    return costs;
  };
  std::mt19937 random(0);
  ask(map.RandomTrips(10, random));
  server.Settle("map");
  return ask;
}

void OverGrpc(benchmark::State& state, MapMaker map, PathKind kind) {
  const e2e::TestServer server({"--threads=1", "--route_cache_mb=0"});
  TimeBesideBoost(state, map(), kind, AskerOf(server, map(), kind));
}

// The largest batch of fresh smooth paths, in steps of 1,000, of which 99 in 100 come back within a
// tick. The server has its default flags, and the ticks are paced as a game's are.
void SixtyHertz(benchmark::State& state, MapMaker map) {
  constexpr std::chrono::duration<double> kTick(1. / 60);
  constexpr int kTicks = 300;
  const e2e::TestServer server;
  const CostsOfTrips ask = AskerOf(server, map(), PathKind::kSmooth);
  std::mt19937 random(2);
  const auto fits = [&](int paths) {
    int late = 0;
    for (int tick = 0; tick < kTicks && late <= kTicks / 100; ++tick) {
      const auto next = std::chrono::steady_clock::now() + kTick;
      const std::vector<Trip> trips = map().RandomTrips(paths, random);
      if (SecondsTaken([&] { ask(trips); }) > kTick.count()) ++late;
      std::this_thread::sleep_until(next);
    }
    return late <= kTicks / 100;
  };
  while (state.KeepRunning()) {
    int thousands = 40;
    while (thousands > 0 && !fits(1000 * thousands)) --thousands;
    state.counters["paths_a_tick"] = 1000 * thousands;
  }
}
BENCHMARK_CAPTURE(SixtyHertz, town, Town)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(SixtyHertz, caves, Caves)->Iterations(1)->Unit(benchmark::kSecond);

void TwoThreads(benchmark::State& state, MapMaker map, PathKind kind) {
  const LinkedWend wend(map(), kind, kNoCache);
  const auto on = [&](Workers& workers) {
    return [&](std::span<const Trip> trips) {
      const auto done = std::make_shared<std::promise<void>>();
      workers.Submit({}, {}, [&, done](Job& job) {
        wend.Ask(trips, job);
        done->set_value();
      });
      done->get_future().wait();
    };
  };
  Workers one(1, 16);
  Workers two(2, 16);
  std::mt19937 random(2);
  state.counters["times_one_thread"] =
      Race(state, [&] { return map().RandomTrips(state.range(0), random); }, on(two), on(one));
}

// Registers `run` on each map, for each kind of path, at each size of batch.
bool RegisterOnGrids(const std::string& name, void (*run)(benchmark::State&, MapMaker, PathKind),
                     const std::vector<int64_t>& batches) {
  for (const auto& [map_name, map] : {std::pair{"/town", &Town}, std::pair{"/caves", &Caves}}) {
    for (const PathKind kind : {PathKind::kSteps, PathKind::kSmooth}) {
      const std::string full = name + map_name + (kind == PathKind::kSmooth ? "/smooth" : "/path");
      for (const int64_t batch : batches) {
        // Each run builds an index, so the library is not left to find a count by trial.
        benchmark::RegisterBenchmark(full.c_str(), run, map, kind)
            ->Arg(batch)
            ->ArgName("batch")
            ->Iterations(std::clamp<int64_t>(200'000 / batch, 10, 5000))
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
  return true;
}

[[maybe_unused]] const bool kPathsRegistered =
    RegisterOnGrids("InProcess", InProcess, {1000}) &&
    RegisterOnGrids("OverGrpc", OverGrpc, {1, 100, 10'000}) &&
    RegisterOnGrids("TwoThreads", TwoThreads, {50'000});

}  // namespace
}  // namespace wend::bench
