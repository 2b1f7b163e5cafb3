#include <algorithm>
#include <cmath>
#include <numeric>
#include <thread>

#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "cli/text.h"
#include "cli/trips.h"

namespace wend::cli {
namespace {

struct Tally {
  std::vector<Seconds> ticks;  // Each from building the request to holding the parsed reply.
  size_t paths = 0;
  size_t found = 0;
  size_t checked = 0;
  size_t wrong = 0;
  std::string first_wrong;
};

// Asks once, which is what makes the server build an index, and waits until it has.
absl::Status AwaitIndex(const Client& client, const BenchArgs& args, const Trip& trip) {
  const Trip back{trip.goal, trip.start};
  if (auto asked = AskTrips(client, args, {&back, 1}); !asked.ok()) return asked.status();
  for (const Clock::time_point began = Clock::now();;) {
    const absl::StatusOr<v1::World> world = client.GetWorld(args.world);
    if (!world.ok() || world->settled()) return world.status();
    ShowProgress("Waiting for the index: " + TimeText(Clock::now() - began));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

// A published length is that of a run of cells, so it only bounds a smooth path's.
bool AgreesWith(const client::PathView& path, const Trip& trip, bool smooth) {
  const double most = *trip.published_cost;
  const double least =
      smooth ? std::hypot(trip.goal.x - trip.start.x, trip.goal.y - trip.start.y) : most;
  const double slack = 1e-4 * most;
  return path.found() && path->cost() >= least - slack && path->cost() <= most + slack;
}

void CountAnswer(const client::PathView& path, const Trip& trip, bool smooth, Tally& tally) {
  ++tally.paths;
  if (path.found()) ++tally.found;
  if (!trip.published_cost) return;
  ++tally.checked;
  if (AgreesWith(path, trip, smooth) || tally.wrong++ > 0) return;
  tally.first_wrong = absl::StrFormat(
      "from %s to %s: %s, cost %.4f, against %.4f", PositionText(trip.start, 2),
      PositionText(trip.goal, 2), OutcomeText(path->outcome()), path->cost(), *trip.published_cost);
}

absl::StatusOr<Tally> TimeTrips(const Client& client, const BenchArgs& args,
                                std::span<const Trip> trips) {
  if (absl::Status status = AwaitIndex(client, args, trips.front()); !status.ok()) return status;
  Tally tally;
  for (Clock::time_point shown; tally.paths < trips.size();) {
    const auto batch =
        trips.subspan(tally.paths, std::min<size_t>(args.batch, trips.size() - tally.paths));
    const Clock::time_point began = Clock::now();
    const absl::StatusOr<client::TickResult> result = AskTrips(client, args, batch);
    tally.ticks.emplace_back(Clock::now() - began);
    if (!result.ok()) return result.status();
    for (int i = 0; i < std::ssize(batch); ++i) {
      CountAnswer(AnswerAt(*result, args, i), batch[i], args.smooth, tally);
    }
    if (began - shown > std::chrono::milliseconds(100)) {
      shown = began;
      ShowProgress(absl::StrFormat("%s of %s", CountText(tally.paths), CountText(trips.size())));
    }
  }
  return tally;
}

void Report(const BenchArgs& args, Tally& tally) {
  std::ranges::sort(tally.ticks);
  const auto percentile = [&](size_t percent) {
    return tally.ticks[(tally.ticks.size() * percent + 99) / 100 - 1];
  };
  const double rate = tally.paths / std::reduce(tally.ticks.begin(), tally.ticks.end()).count();
  if (args.json) {
    absl::PrintF(R"({"paths":%d,"found":%d,"checked":%d,"wrong":%d,"ticks":%d,)"
                 R"("paths_per_second":%.0f,"tick_p50_seconds":%g,"tick_p99_seconds":%g})"
                 "\n",
                 tally.paths, tally.found, tally.checked, tally.wrong, tally.ticks.size(), rate,
                 percentile(50).count(), percentile(99).count());
    return;
  }
  absl::PrintF("%s %s in %s ticks of up to %s; %s found\n", CountText(tally.paths),
               args.smooth ? "smooth paths" : "paths", CountText(tally.ticks.size()),
               CountText(args.batch), CountText(tally.found));
  absl::PrintF("%s paths a second; tick latency p50 %s, p99 %s\n", CountText(rate),
               TimeText(percentile(50)), TimeText(percentile(99)));
  if (tally.checked > 0) {
    absl::PrintF("%s of %s lengths %s\n", CountText(tally.checked - tally.wrong),
                 CountText(tally.checked),
                 args.smooth ? "lie between the straight line's and the scenario's"
                             : "equal the scenario's");
  }
}

}  // namespace

absl::Status Bench(const Client& client, const BenchArgs& args) {
  const absl::StatusOr<v1::World> world = client.GetWorld(args.world);
  if (!world.ok()) return world.status();
  const absl::StatusOr<std::vector<Trip>> trips = args.scenario_file.empty()
                                                      ? RandomTrips(client, *world, args)
                                                      : ReadScenario(args.scenario_file, *world);
  if (!trips.ok()) return trips.status();
  absl::StatusOr<Tally> tally = TimeTrips(client, args, *trips);
  ShowProgress("");
  if (!tally.ok()) return tally.status();
  Report(args, *tally);
  if (tally->wrong == 0) return absl::OkStatus();
  return absl::FailedPreconditionError("the first wrong length is " + tally->first_wrong);
}

}  // namespace wend::cli
