#include "cli/trips.h"

#include <cmath>
#include <random>

namespace wend::cli {
namespace {

Position RandomPositionIn(const v1::Box& box, std::mt19937& random) {
  std::uniform_real_distribution<float> share;
  return {std::lerp(box.min().x(), box.max().x(), share(random)),
          std::lerp(box.min().y(), box.max().y(), share(random)),
          std::lerp(box.min().z(), box.max().z(), share(random))};
}

// The server knows where a body can stand: a trip from a point to itself is found only there.
absl::StatusOr<std::vector<Position>> FindStandingPlaces(const Client& client,
                                                         const v1::World& world,
                                                         const BenchArgs& args,
                                                         std::mt19937& random) {
  constexpr size_t kWanted = 10'000;
  constexpr int kMostRounds = 20;
  std::vector<Position> places;
  std::vector<Trip> probes(kWanted);
  for (int round = 0; round < kMostRounds && places.size() < kWanted; ++round) {
    for (Trip& probe : probes) probe.start = probe.goal = RandomPositionIn(world.bounds(), random);
    const absl::StatusOr<client::TickResult> result = AskTrips(client, args, probes);
    if (!result.ok()) return result.status();
    for (int i = 0; i < std::ssize(probes); ++i) {
      const client::PathView path = AnswerAt(*result, args, i);
      if (!path->error().empty()) return absl::InvalidArgumentError(path->error());
      if (path.found()) places.push_back(path[0]);
    }
  }
  if (places.empty()) return absl::NotFoundError("found no place where this mover can stand");
  return places;
}

}  // namespace

absl::StatusOr<std::vector<Trip>> RandomTrips(const Client& client, const v1::World& world,
                                              const BenchArgs& args) {
  std::mt19937 random(args.seed);
  const auto places = FindStandingPlaces(client, world, args, random);
  if (!places.ok()) return places.status();
  std::uniform_int_distribution<size_t> pick(0, places->size() - 1);
  std::vector<Trip> trips(args.pairs);
  for (Trip& trip : trips) trip = {(*places)[pick(random)], (*places)[pick(random)]};
  return trips;
}

absl::StatusOr<client::TickResult> AskTrips(const Client& client, const BenchArgs& args,
                                            std::span<const Trip> trips) {
  client::Tick tick(args.world);
  tick.mover() = args.mover;
  for (const Trip& trip : trips) {
    args.smooth ? tick.AddSmoothPath(trip.start, trip.goal) : tick.AddPath(trip.start, trip.goal);
  }
  return client.Send(std::move(tick));
}

}  // namespace wend::cli
