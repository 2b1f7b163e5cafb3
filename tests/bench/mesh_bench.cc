// Wend beside Detour on the very same mesh, both in this process, with the route cache off.
#include <sys/resource.h>

#include <optional>
#include <thread>
#include <tuple>

#include "formats/load.h"
#include "routing/navigator.h"
#include "routing/query/finder.h"
#include "tests/bench/detour_peer.h"
#include "tests/bench/linked_wend.h"
#include "tests/bench/timing.h"

namespace wend::bench {
namespace {

using PeerKind = DetourPeer::Kind;

constexpr double kUsualSide = 400;
constexpr size_t kMeshTrips = 1000;
constexpr size_t kTripsATick = 50;

class LinkedMesh {
 public:
  // Returns once the index is built.
  explicit LinkedMesh(const DetourPeer& peer) {
    const File file = {"level.bin", peer.Save()};
    const LoadOptions options = {.areas = {{"area_1", kMarshCost}}};
    navigator_ =
        Navigator::Create(LoadWorld({&file, 1}, options).value(), {{Mover()}}, routing_).value();
    while (!navigator_->settled()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

  // Returns the sum of the costs.
  double Ask(std::span<const Trip> trips, bool heights) {
    const auto router = navigator_->RouterFor({}, PathKind::kSmooth).value();
    Job job;
    Finder finder(*router, job);
    PathQuery query = {.corners_only = !heights};
    double total = 0;
    for (const Trip& trip : trips) {
      std::tie(query.start, query.goal) = std::tie(trip.start, trip.goal);
      finder.Find(query, path_);
      total += path_.outcome == Outcome::kFound ? path_.cost : kInfinity;
    }
    return total;
  }

  void MoveCrate(const Box& crate) {
    const Edit edit = Obstacle{"crate", Zone::Around(crate)};
    navigator_ = navigator_->Next(navigator_->world().Edited({&edit, 1}).value());
  }

  double index_megabytes() {
    return static_cast<double>(routing_.counters().index_bytes) / (1 << 20);
  }

 private:
  Routing routing_{kNoCache};
  std::shared_ptr<const Navigator> navigator_;
  Path path_;
};

void AskDetour(const DetourPeer& peer, std::span<const Trip> trips, bool heights) {
  std::vector<Point> points;
  for (const Trip& trip : trips) peer.Find(trip, heights, points);
}

void RaceOnMesh(benchmark::State& state, const DetourPeer& peer, LinkedMesh& wend, bool heights) {
  const std::vector<Trip> trips = peer.RandomTrips(kMeshTrips);
  double their_cost = 0;
  for (const Trip& trip : trips) their_cost += peer.Cost(trip);
  state.counters["polygons"] = peer.polygons();
  state.counters["cost_to_detour"] = wend.Ask(trips, heights) / their_cost;
  state.counters["times_detour"] = Race(
      state, [&] { return std::vector(trips); }, [&](auto batch) { wend.Ask(batch, heights); },
      [&](auto batch) { AskDetour(peer, batch, heights); });
}

void Mesh(benchmark::State& state, PeerKind kind, bool heights) {
  const DetourPeer peer(HillTown(kUsualSide), kind);
  LinkedMesh wend(peer);
  RaceOnMesh(state, peer, wend, heights);
}

// Each tick a crate moves to somewhere on the mesh, and then come that many paths.
void MeshWithMovingCrate(benchmark::State& state) {
  DetourPeer peer(HillTown(kUsualSide), PeerKind::kTileCache);
  LinkedMesh wend(peer);
  const std::vector<Trip> trips = peer.RandomTrips(kMeshTrips);
  std::mt19937 random(3);
  Box crate;
  const auto next = [&] {
    const Point middle = trips[random() % trips.size()].goal;
    crate = {middle - Point{1, 1, 1}, middle + Point{1, 1, 1}};
    const auto first = trips.begin() + random() % (trips.size() - state.range(0));
    return std::vector(first, first + state.range(0));
  };
  state.counters["times_detour"] = Race(
      state, next,
      [&](auto batch) {
        wend.MoveCrate(crate);
        wend.Ask(batch, false);
      },
      [&](auto batch) {
        peer.MoveCrate(crate);
        AskDetour(peer, batch, false);
      });
}

// The peak is the whole program's, so run this one alone.
void HugeMesh(benchmark::State& state) {
  const DetourPeer peer(HillTown(1840), PeerKind::kPlain);
  std::optional<LinkedMesh> wend;
  state.counters["settle_s"] = SecondsTaken([&] { wend.emplace(peer); });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_mb"] = static_cast<double>(usage.ru_maxrss) / 1024;
  state.counters["index_mb"] = wend->index_megabytes();
  RaceOnMesh(state, peer, *wend, false);
}

BENCHMARK_CAPTURE(Mesh, corners, PeerKind::kPlain, false)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(Mesh, heights, PeerKind::kPlain, true)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(Mesh, costs, PeerKind::kMarshy, false)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(Mesh, costs_and_heights, PeerKind::kMarshy, true)->UseManualTime()->Iterations(5);
BENCHMARK(MeshWithMovingCrate)->Arg(1)->Arg(kTripsATick)->UseManualTime()->Iterations(200);
BENCHMARK(HugeMesh)->UseManualTime()->Iterations(1);

}  // namespace
}  // namespace wend::bench
