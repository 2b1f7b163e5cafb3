// The route cache against no cache, in process, on the town. `gain` is how many times as fast
// queries are with it.
#include "tests/bench/linked_wend.h"
#include "tests/bench/timing.h"

namespace wend::bench {
namespace {

constexpr int kQueriesATick = 1000;
constexpr int kTicks = 300;

void RaceCache(benchmark::State& state, PathKind kind,
               const std::function<std::vector<Trip>()>& next_tick) {
  LinkedWend cached(Town(), kind, {});
  const LinkedWend plain(Town(), kind, kNoCache);
  state.counters["gain"] = Race(
      state, next_tick, [&](auto trips) { cached.Ask(trips); },
      [&](auto trips) { plain.Ask(trips); });
  const auto hits = static_cast<double>(cached.counters().cache_hits);
  state.counters["hit_rate"] = hits / (hits + static_cast<double>(cached.counters().cache_misses));
}

// 1,000 villagers each go between a home, a workplace and one of ten wells, from a cold cache.
void CacheErrands(benchmark::State& state, PathKind kind) {
  std::mt19937 random(3);
  const std::vector<Trip> homes_and_work = Town().RandomTrips(kQueriesATick, random);
  const std::vector<Trip> wells = Town().RandomTrips(10, random);
  RaceCache(state, kind, [&] {
    std::vector<Trip> trips;
    for (const auto& [home, work] : homes_and_work) {
      const std::array stops = {home, work, wells[random() % wells.size()].start};
      const size_t from = random() % 3;
      trips.push_back({stops[from], stops[(from + 1 + random() % 2) % 3]});
    }
    return trips;
  });
}

// 1,000 hunters each ask every tick for the way to a quarry of their own. Both wander at an eighth
// of a cell a tick, which is 7.5 cells a second at 60 Hz.
void CacheChases(benchmark::State& state, PathKind kind) {
  std::mt19937 random(4);
  std::vector<Trip> chases = Town().RandomTrips(kQueriesATick, random);
  std::vector<Trip> headings(chases.size());
  const auto wander = [&](Point& at, Point& heading) {
    // From a cell's centre it picks a neighbour, and it walks on until it is at that one's centre.
    if (at.x - std::floor(at.x) == 0.5 && at.y - std::floor(at.y) == 0.5) {
      const double sign = random() % 2 == 0 ? 1 : -1;
      if (heading == Point{} || random() % 8 == 0) {
        heading = random() % 2 == 0 ? Point{sign, 0} : Point{0, sign};
      }
      const Point ahead = at + heading;
      if (!Town().Open(std::floor(ahead.x), std::floor(ahead.y))) heading = {};
    }
    at = at + heading * 0.125;
  };
  RaceCache(state, kind, [&] {
    for (size_t i = 0; i < chases.size(); ++i) {
      wander(chases[i].start, headings[i].start);
      wander(chases[i].goal, headings[i].goal);
    }
    return chases;
  });
}

// No pair comes twice, so the gain is below 1 by what a miss costs.
void CacheMisses(benchmark::State& state, PathKind kind) {
  std::mt19937 random(5);
  RaceCache(state, kind, [&] { return Town().RandomTrips(kQueriesATick, random); });
}

// The hit rate depends on how long a run is, so that is fixed.
void FixedTicks(benchmark::internal::Benchmark* run) {
  run->Iterations(kTicks)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(CacheErrands, path, PathKind::kSteps)->Apply(FixedTicks);
BENCHMARK_CAPTURE(CacheErrands, smooth, PathKind::kSmooth)->Apply(FixedTicks);
BENCHMARK_CAPTURE(CacheChases, path, PathKind::kSteps)->Apply(FixedTicks);
BENCHMARK_CAPTURE(CacheChases, smooth, PathKind::kSmooth)->Apply(FixedTicks);
BENCHMARK_CAPTURE(CacheMisses, path, PathKind::kSteps)->Apply(FixedTicks);
BENCHMARK_CAPTURE(CacheMisses, smooth, PathKind::kSmooth)->Apply(FixedTicks);

}  // namespace
}  // namespace wend::bench
