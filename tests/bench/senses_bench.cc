// Graph paths, cost matrices, floods and sight, each over gRPC to one worker thread.
#include <cmath>

#include "tests/bench/boost_astar.h"
#include "tests/bench/timing.h"
#include "tests/e2e/test_server.h"

namespace wend::bench {
namespace {

using MapSource = const Map& (*)();

void Put(Point point, v1::Point* message) {
  client::SetPoint({static_cast<float>(point.x), static_cast<float>(point.y)}, message);
}

// A server with the world "map".
class MapServer {
 public:
  explicit MapServer(v1::CreateWorldRequest request) {
    request.set_world("map");
    e2e::Must(server_.client().CreateWorld(request));
  }
  explicit MapServer(const Map& map) { server_.Load("map", "map.txt", map.Text()); }

  client::TickResult Ask(const std::function<void(v1::TickRequest&)>& fill) const {
    client::Tick tick("map");
    fill(tick.request());
    return e2e::Must(server_.client().Send(std::move(tick)));
  }

  client::TickResult AskPaths(std::span<const Trip> trips, bool smooth,
                              bool cost_only = false) const {
    return Ask([&](v1::TickRequest& request) {
      for (const Trip& trip : trips) {
        v1::PathQuery& query = smooth ? *request.add_smooth_paths() : *request.add_paths();
        Put(trip.start, query.mutable_start());
        Put(trip.goal, query.mutable_goal());
        query.set_cost_only(cost_only);
      }
    });
  }

  void Settle(std::span<const Trip> trips, bool smooth) const {
    AskPaths(trips, smooth);
    server_.Settle("map");
  }

 private:
  e2e::TestServer server_{{"--threads=1", "--route_cache_mb=0", "--store=none"}};
};

// A shaken square lattice of streets, of which a quarter are missing.
Roads MakeRoads(uint32_t side, v1::Graph& graph) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> shake(0, .7F);
  Roads roads;
  for (uint32_t node = 0; node < side * side; ++node) {
    const uint32_t row = node / side;
    roads.nodes.push_back(
        {static_cast<float>(node % side) + shake(random), static_cast<float>(row) + shake(random)});
    Put(roads.nodes.back(), graph.add_nodes()->mutable_position());
    for (const uint32_t back : {node % side > 0 ? 1 : 0U, row > 0 ? side : 0}) {
      if (back == 0 || random() % 4 == 0) continue;
      roads.edges.emplace_back(node - back, node);
      v1::Edge& edge = *graph.add_edges();
      edge.set_from(std::to_string(node - back));
      edge.set_to(std::to_string(node));
    }
  }
  return roads;
}

void GraphPaths(benchmark::State& state) {
  v1::CreateWorldRequest request;
  const Roads roads = MakeRoads(317, *request.mutable_graph());
  const MapServer server(request);
  std::mt19937 random(2);
  std::vector<Roads::Pair> pairs(300);
  const auto next = [&] {
    std::vector<Trip> trips;
    for (auto& [start, goal] : pairs) {
      start = random() % roads.nodes.size();
      goal = random() % roads.nodes.size();
      trips.push_back({roads.nodes[start], roads.nodes[goal]});
    }
    return trips;
  };
  state.counters["index_s"] =
      SecondsTaken([&] { server.Settle(std::span<const Trip>(next()).first(1), false); });
  double boost_seconds = 0;
  double seconds = 0;
  while (state.KeepRunning()) {
    const std::vector<Trip> trips = next();
    const PeerRun boost = RunBoostAstar(roads, pairs);
    client::TickResult result;
    const double taken = SecondsTaken([&] { result = server.AskPaths(trips, false); });
    state.SetIterationTime(taken);
    seconds += taken;
    boost_seconds += boost.seconds_a_path * static_cast<double>(trips.size());
    for (int i = 0; i < std::ssize(trips); ++i) {
      const double cost = result.path(i).found() ? result.path(i)->cost() : kInfinity;
      if (std::abs(cost - boost.costs[i]) > 1e-2)
        return state.SkipWithError("a cost disagrees with Boost.Graph's");
    }
  }
  state.SetItemsProcessed(static_cast<int64_t>(state.iterations()) * std::ssize(pairs));
  state.counters["times_boost"] = boost_seconds / seconds;
}

void Matrix(benchmark::State& state, MapSource map, bool smooth) {
  const MapServer server(map());
  std::mt19937 random(2);
  server.Settle(map().RandomTrips(10, random), smooth);
  const auto at_once = [&](std::span<const Trip> ends) {
    server.Ask([&](v1::TickRequest& request) {
      v1::CostMatrixQuery& query = *request.add_cost_matrices();
      query.set_steps(!smooth);
      for (const Trip& end : ends) {
        Put(end.start, query.add_starts());
        Put(end.goal, query.add_goals());
      }
    });
  };
  const auto one_by_one = [&](std::span<const Trip> ends) {
    std::vector<Trip> trips;
    for (const Trip& from : ends) {
      for (const Trip& to : ends) trips.push_back({from.start, to.goal});
    }
    server.AskPaths(trips, smooth, /*cost_only=*/true);
  };
  state.counters["times_separate"] =
      Race(state, [&] { return map().RandomTrips(200, random); }, at_once, one_by_one);
}

void Flood(benchmark::State& state, MapSource map, bool flow_field) {
  const MapServer server(map());
  const std::function<double(Point)> boost = BoostDijkstra(map());
  std::mt19937 random(2);
  double most = 0;
  const auto ask = [&](std::span<const Trip> trips) {
    const client::TickResult result = server.Ask([&](v1::TickRequest& request) {
      Put(trips[0].start, flow_field ? request.add_flow_fields()->add_goals()
                                     : request.add_farthest()->mutable_start());
    });
    if (!flow_field && std::abs(result.response().farthest(0).cost() - most) > 1e-3) {
      state.SkipWithError("the farthest cost disagrees with Boost.Graph's");
    }
  };
  state.counters["times_boost"] = Race(
      state, [&] { return map().RandomTrips(1, random); }, ask,
      [&](std::span<const Trip> trips) { most = boost(trips[0].start); });
}

// Lines within 30 cells, beside smooth paths across the map.
void Sight(benchmark::State& state, MapSource map) {
  constexpr size_t kBatch = 10'000;
  const MapServer server(map());
  std::mt19937 random(2);
  std::vector<Trip> far = map().RandomTrips(10, random);
  server.Settle(far, true);
  const auto next = [&] {
    far = map().RandomTrips(kBatch, random);
    std::vector<Trip> near;
    while (near.size() < kBatch) {
      const Trip trip = {map().RandomCentre(random), map().RandomCentre(random)};
      if (Distance(trip.start, trip.goal) <= 30) near.push_back(trip);
    }
    return near;
  };
  const auto look = [&](std::span<const Trip> lines) {
    server.Ask([&](v1::TickRequest& request) {
      for (const Trip& line : lines) {
        v1::SightQuery& query = *request.add_sights();
        Put(line.start, query.mutable_eye());
        Put(line.goal, query.mutable_target());
      }
    });
  };
  state.counters["sights_a_smooth_path"] =
      Race(state, next, look, [&](auto /*lines*/) { server.AskPaths(far, true); });
}

bool RegisterSenses() {
  const auto timed = [](benchmark::internal::Benchmark* run, int64_t iterations) {
    run->Iterations(iterations)->UseManualTime()->Unit(benchmark::kMicrosecond);
  };
  timed(benchmark::RegisterBenchmark("GraphPaths", GraphPaths), 3);
  for (const auto& [name, map] :
       {std::pair<std::string, MapSource>{"/town", &Town}, {"/caves", &Caves}}) {
    timed(benchmark::RegisterBenchmark(("Matrix" + name + "/path").c_str(), Matrix, map, false),
          10);
    timed(benchmark::RegisterBenchmark(("Matrix" + name + "/smooth").c_str(), Matrix, map, true),
          10);
    timed(benchmark::RegisterBenchmark(("Farthest" + name).c_str(), Flood, map, false), 40);
    timed(benchmark::RegisterBenchmark(("FlowField" + name).c_str(), Flood, map, true), 40);
    timed(benchmark::RegisterBenchmark(("Sight" + name).c_str(), Sight, map), 20);
  }
  return true;
}

[[maybe_unused]] const bool kSensesRegistered = RegisterSenses();

}  // namespace
}  // namespace wend::bench
