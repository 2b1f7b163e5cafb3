// What 1,000 smooth paths a call cost from each client, building and reading included.
#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "tests/bench/timing.h"
#include "tests/e2e/test_server.h"

namespace wend::bench {
namespace {

// As in the scripts round_trips.py, round_trips.js and http_trips.js.
constexpr size_t kBatchPaths = 1000;
constexpr size_t kBatches = 200;

// The median time of a call, and the sum of every number of every point, to show that all were
// read.
struct RoundTrips {
  double seconds = 0;
  double sum = 0;
};

// A batch is its starts and then its goals, flat.
using Asker = double (*)(const client::Client&, std::span<const float>, std::span<const float>);

double AskByMessages(const client::Client& client, std::span<const float> starts,
                     std::span<const float> goals) {
  client::Tick tick("map");
  for (size_t i = 0; i < starts.size(); i += 2) {
    tick.AddSmoothPath({starts[i], starts[i + 1]}, {goals[i], goals[i + 1]});
  }
  const client::TickResult result = e2e::Must(client.Send(std::move(tick)));
  double sum = 0;
  for (const v1::Path& path : result.response().smooth_paths()) {
    for (const float number : path.points()) sum += number;
  }
  return sum;
}

double AskByColumns(const client::Client& client, std::span<const float> starts,
                    std::span<const float> goals) {
  client::Tick tick("map");
  tick.AddPathColumns(starts, goals);
  const client::TickResult result = e2e::Must(client.Send(std::move(tick)));
  double sum = 0;
  for (const float number : result.path_columns(0).points()) sum += number;
  return sum;
}

std::vector<float> RandomEnds() {
  std::mt19937 random(2);
  std::vector<float> ends;
  for (size_t i = 0; i < 2 * kBatches * kBatchPaths; ++i) {
    const Point centre = Town().RandomCentre(random);
    ends.insert(ends.end(), {static_cast<float>(centre.x), static_cast<float>(centre.y)});
  }
  return ends;
}

RoundTrips TimeCpp(const client::Client& client, std::span<const float> ends, Asker ask) {
  constexpr size_t kColumn = 2 * kBatchPaths;
  std::vector<double> times;
  double sum = 0;
  for (; !ends.empty(); ends = ends.subspan(2 * kColumn)) {
    times.push_back(SecondsTaken(
        [&] { sum += ask(client, ends.first(kColumn), ends.subspan(kColumn, kColumn)); }));
  }
  std::ranges::sort(times);
  return {times[times.size() / 2], sum};
}

RoundTrips TimeScript(const std::vector<std::string>& command) {
  const e2e::Finished script = e2e::RunProgram(command);
  if (script.status != 0) throw std::runtime_error(script.err);
  RoundTrips trips;
  std::istringstream(script.out) >> trips.seconds >> trips.sum;
  return trips;
}

// The clients take turns, and each is judged by its best turn. The route cache is off.
void Clients(benchmark::State& state) {
  const e2e::TestServer server({"--threads=1", "--route_cache_mb=0"});
  server.Load("map", "map.txt", Town().Text());
  const std::vector<float> ends = RandomEnds();
  const TemporaryFolder folder;
  const std::string file = folder.path() / "ends";
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(ends.data()),
             std::ssize(std::as_bytes(std::span(ends))));
  AskByColumns(server.client(), {ends.data(), 20}, {ends.data() + 20, 20});
  server.Settle("map");

  const auto over_http = [&](const std::string& form) {
    return TimeScript({"node", e2e::SourcePath("tests/bench/http_trips.js"),
                       std::to_string(server.http_port()), file, form});
  };
  std::map<std::string, double> best;
  while (state.KeepRunning()) {
    const std::map<std::string, RoundTrips> turns = {
        {"cpp", TimeCpp(server.client(), ends, AskByMessages)},
        {"cpp_columns", TimeCpp(server.client(), ends, AskByColumns)},
        {"http_json", over_http("json")},
        {"http_json_columns", over_http("json_columns")},
        {"http_binary_columns", over_http("binary_columns")},
        {"node", TimeScript({"node", e2e::SourcePath("tests/bench/round_trips.js"),
                             server.address(), file})},
        {"python",
         TimeScript({"env", "PYTHONPATH=" + e2e::SourcePath("client/python"), "/usr/bin/python3",
                     e2e::SourcePath("tests/bench/round_trips.py"), server.address(), file})}};
    for (const auto& [name, turn] : turns) {
      if (turn.sum != turns.at("cpp").sum) return state.SkipWithError("the answers differ");
      best[name] = std::min(turn.seconds, best.try_emplace(name, kInfinity).first->second);
    }
    state.SetIterationTime(turns.at("cpp").seconds);
  }
  for (const auto& [name, seconds] : best) {
    if (name != "cpp") state.counters[name + "_over_cpp"] = seconds / best["cpp"];
  }
  state.counters["cpp_us"] = best["cpp"] * 1e6;
}
BENCHMARK(Clients)->Iterations(7)->UseManualTime()->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wend::bench
