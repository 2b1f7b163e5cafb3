// Agents with random errands in a city: Wend beside DetourCrowd, both in process on one thread.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>

#include "agents/crowd.h"
#include "tests/bench/detour_crowd.h"
#include "tests/bench/linked_wend.h"
#include "tests/bench/timing.h"
#include "worlds/mesh/mesh_map.h"

namespace wend::bench {
namespace {

constexpr int kStreets = 17;  // Each way.
constexpr int kStreetWidth = 6;
constexpr int kBlockPitch = 16;
constexpr float kAgentRadius = 0.4F;
constexpr float kAgentSpeed = 3.5F;
constexpr float kStepSeconds = 0.1F;
constexpr int kSteps = 600;

std::vector<Paving> City() {
  const auto edge = [](int i) { return i / 2 * kBlockPitch + i % 2 * kStreetWidth; };
  std::vector<Paving> floor;
  for (int z = 0; z < 2 * kStreets - 1; ++z) {
    for (int x = 0; x < 2 * kStreets - 1; ++x) {
      if (x % 2 == 0 || z % 2 == 0) floor.push_back({edge(x), edge(z), edge(x + 1), edge(z + 1)});
    }
  }
  return floor;
}

// Both take the floor as baked for the agents' radius.
std::shared_ptr<const World> WorldOf(std::span<const Paving> floor) {
  MeshMap map = {.baked_radius = kAgentRadius};
  for (const auto [x0, z0, x1, z1] : floor) {
    const Box box = {{1.0 * x0, 1.0 * z0}, {1.0 * x1, 1.0 * z1}};
    map.faces.push_back({Zone::Around(box).core});
  }
  return MakeMeshWorld(map).value();
}

Point FromAbove(const Vector3& place) { return {place[0], place[2]}; }

// Places on the floor, two units apart, in a random order.
std::vector<Vector3> StandingPlaces(std::span<const Paving> floor, std::mt19937& random) {
  std::vector<Vector3> places;
  for (const auto [x0, z0, x1, z1] : floor) {
    for (int x = x0 + 1; x < x1; x += 2) {
      for (int z = z0 + 1; z < z1; z += 2) places.push_back({1.0F * x, 0, 1.0F * z});
    }
  }
  std::ranges::shuffle(places, random);
  return places;
}

// Wend's time includes the tick that plans every order, as Detour's includes its planning.
void CrowdBesideDetour(benchmark::State& state) {
  const auto count = static_cast<int>(state.range(0));
  const std::vector<Paving> floor = City();
  std::mt19937 random(1);
  const std::vector<Vector3> starts = StandingPlaces(floor, random);
  const std::vector<Vector3> goals = StandingPlaces(floor, random);

  // A repeatable world has its index from the start.
  Routing routing(kNoCache);
  Job job;
  Bookings bookings;
  Crowd crowd(count);
  crowd.Enter(Navigator::Create(WorldOf(floor), {.repeatable = true}, routing).value(), bookings,
              job);
  DetourCrowd detour(floor, count, kAgentRadius);
  for (int i = 0; i < count; ++i) {
    const AgentId id = i + 1;
    absl::Status status =
        crowd.Apply({id, Spawn{FromAbove(starts[i]), {.speed = kAgentSpeed}}}, job);
    status.Update(crowd.Apply({id, MoveTo{FromAbove(goals[i])}}, job));
    if (!status.ok()) return state.SkipWithError(status.ToString().c_str());
    detour.Add(starts[i], goals[i], kAgentSpeed);
  }

  std::vector<Point> positions(count);
  double our_seconds = 0;
  double their_seconds = 0;
  while (state.KeepRunning()) {
    their_seconds += SecondsTaken([&] { detour.Step(kStepSeconds); });
    const double seconds = SecondsTaken([&] {
      crowd.Advance(kStepSeconds, job);
      benchmark::DoNotOptimize(crowd.TakeEvents());
      crowd.Report(false, [&](const AgentView& view) { positions[view.id - 1] = view.position; });
    });
    state.SetIterationTime(seconds);
    our_seconds += seconds;
  }
  for (int i = 0; i < count; ++i) {
    const auto share = [&](Point at) {
      return Distance(at, FromAbove(goals[i])) <= 2 * kAgentRadius ? 1.0 / count : 0;
    };
    state.counters["arrived"] += share(positions[i]);
    state.counters["detour_arrived"] += share(FromAbove(detour.PositionOf(i)));
  }
  state.counters["times_detour"] = their_seconds / our_seconds;
}

BENCHMARK(CrowdBesideDetour)
    ->Arg(1000)
    ->Arg(5000)
    ->Iterations(kSteps)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wend::bench
