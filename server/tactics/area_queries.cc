#include "tactics/area_queries.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "routing/solver.h"
#include "tactics/area_search.h"
#include "tactics/ground_samples.h"
#include "tactics/network_flood.h"

namespace wend {
namespace {

// Costs that differ by no more than this share are a tie.
constexpr double kTie = 1e-9;

// How good a place is to end at: the more the better, and minus infinity if it will not do.
using Merit = absl::FunctionRef<double(const Spot& spot, double cost)>;

struct Candidate {
  Station station;
  double merit = -kInfinity;

  bool Beats(const Candidate& other) const {
    if (merit > other.merit + std::abs(merit) * kTie) return true;
    return merit > -kInfinity && merit >= other.merit - std::abs(merit) * kTie &&
           ComesBefore(station.spot.point, other.station.spot.point);
  }
};

// A pattern search: it steps to the best place round about, and halves the step when none is
// better.
Candidate Climb(const AreaSearch& search, Merit merit, Candidate best) {
  constexpr int kDirections = 16;
  constexpr int kMostRounds = 64;
  const Space& space = search.view().walking().space();
  double step = best.station.extent;
  for (int round = 0; round < kMostRounds && step > 4 * space.tolerance(); ++round) {
    const Candidate from = best;
    for (int i = 0; i < kDirections; ++i) {
      const double angle = 2 * std::numbers::pi * (i + round * std::numbers::phi) / kDirections;
      const Point aim = from.station.spot.point + Point{std::cos(angle), std::sin(angle)} * step;
      const Spot spot = space.Walk(from.station.spot, aim).end;
      const double cost = search.flood().CostAt(spot);
      if (const double gain = cost < kInfinity ? merit(spot, cost) : -kInfinity;
          gain > best.merit) {
        best = {{spot, cost}, gain};
      }
    }
    if (Distance(best.station.spot.point, from.station.spot.point) < step / 8) step /= 2;
  }
  return best;
}

// Looks at the start, and the stations that cost `least` or more. A piece of a mesh may hold a
// place that is better than its middle by as much as its extent, so the most promising are climbed.
Candidate BestPlace(const AreaSearch& search, double least, Merit merit) {
  constexpr size_t kMostClimbs = 24;
  const Box bounds = search.view().walking().world().bounds();
  Candidate best = {{search.start()}, merit(search.start(), 0)};
  std::vector<Candidate> pieces;
  search.flood().ForEachStation(least, [&](const Station& station) {
    const Candidate candidate = {station, merit(station.spot, station.cost)};
    if (candidate.Beats(best) && search.view().MayStop(station.spot)) best = candidate;
    if (station.extent > 0) pieces.push_back(candidate);
  });
  if (search.view().walking().world().kind() != WorldKind::kMesh) return best;
  // A small budget may not reach the middle of any piece.
  pieces.push_back(
      {{search.start(), 0, Distance(bounds.min, bounds.max)}, merit(search.start(), 0)});
  const auto promise = [](const Candidate& piece) { return piece.merit + piece.station.extent; };
  std::ranges::stable_sort(pieces, std::greater(), promise);
  for (size_t i = 0; i < std::min(pieces.size(), kMostClimbs) && promise(pieces[i]) > best.merit;
       ++i) {
    if (const Candidate top = Climb(search, merit, pieces[i]); top.Beats(best)) best = top;
  }
  return best;
}

// What it costs the nearest threat to reach the start.
double LeadOver(const Router& router, std::span<const Spot> threats, const Spot& start, Job& job) {
  Solver solver(router, job);
  Route route;
  double lead = kInfinity;
  for (const Spot& threat : threats) {
    solver.Solve(threat, {&start, 1}, route, lead);
    lead = std::min(lead, route.cost);
  }
  return lead;
}

// One piece of a mesh may be larger than the whole range, so its middle says too little.
std::vector<Station> SampleRange(const AreaSearch& search, double budget, Job& job) {
  constexpr double kPitchesInReach = 8;
  const Router& router = search.view().walking();
  const Space& space = router.space();
  const Point start = search.start().point;
  const Box whole = router.world().bounds();
  const double reach = std::min(budget / space.Estimate({}, {1}), Distance(whole.min, whole.max));
  std::vector<Station> stations = {{search.start()}};
  if (reach <= kPitchesInReach * space.tolerance()) return stations;
  SampleGround(space, search.start(), Box{start, start}.Grown(reach),
               {start, {1, 0}, reach / kPitchesInReach}, [&](Point point) {
                 const std::optional<Spot> spot =
                     job.Continue() ? space.Stand(point) : std::nullopt;
                 const double cost = spot ? search.flood().CostAt(*spot) : kInfinity;
                 if (cost < kInfinity) stations.push_back({*spot, cost});
               });
  return stations;
}

void List(std::vector<Station> stations, AreaAnswer& answer) {
  std::ranges::sort(stations, ComesBefore,
                    [](const Station& station) { return station.spot.point; });
  for (const Station& station : stations) {
    if (!answer.points.empty() && answer.points.back() == station.spot.point) continue;
    answer.points.push_back(station.spot.point);
    answer.costs.push_back(station.cost);
  }
}

}  // namespace

Path FindFarthest(const Router& router, const AreaQuery& query, Job& job) {
  const AreaSearch search(router, query, Direction::kOut, job);
  if (search.outcome() != Outcome::kFound) return search.Refusal();
  const auto merit = [](const Spot& /*spot*/, double cost) { return cost; };
  const double least = search.flood().highest() * (1 - 2 * kTie);
  Candidate best = BestPlace(search, least, merit);
  if (best.merit < least) best = BestPlace(search, 0, merit);
  return search.PathTo(best.station.spot);
}

// A threat that is later at the end of a cheapest path is later all along it, so none cuts it off.
Path FindRefuge(const Router& router, const AreaQuery& query, Job& job) {
  if (query.others.empty()) return {.error = "there is no threat to flee from"};
  AreaSearch search(router, query, Direction::kOut, job);
  if (search.outcome() != Outcome::kFound) return search.Refusal();
  const std::vector<Spot> threats = SnapAll(router, query.others, query.snap_distance);
  const double lead = LeadOver(router, threats, search.start(), job);
  std::unique_ptr<Flood> pursuit;
  if (lead < kInfinity || (router.network().directed() && !threats.empty())) {
    pursuit = search.Spread(router, threats, Direction::kOut, lead + query.budget);
    if (pursuit == nullptr) return search.Refusal();
  }
  const auto merit = [&](const Spot& spot, double cost) {
    const std::optional<Spot> same = pursuit != nullptr ? router.space().Adopt(spot) : std::nullopt;
    const double theirs = same ? pursuit->CostAt(*same) : kInfinity;
    if (theirs < kInfinity)
      return lead < kInfinity && cost <= theirs * (1 + kTie) ? theirs : -kInfinity;
    double nearest = kInfinity;
    for (const Point threat : query.others)
      nearest = std::min(nearest, Distance3d(threat, spot.point));
    return nearest;
  };
  return search.PathTo(BestPlace(search, 0, merit).station.spot);
}

AreaAnswer FindMoveRange(const Router& router, const AreaQuery& query, Job& job) {
  const AreaSearch search(router, query, Direction::kOut, job);
  AreaAnswer answer = {search.outcome(), search.error()};
  if (answer.outcome != Outcome::kFound) return answer;
  std::vector<Station> stations;
  if (router.world().kind() == WorldKind::kMesh) stations = SampleRange(search, query.budget, job);
  search.flood().ForEachStation(0, [&](const Station& station) {
    if (stations.size() <= kLargestMoveRange && search.view().MayStop(station.spot))
      stations.push_back(station);
  });
  if (stations.size() > kLargestMoveRange) {
    return {.error = absl::StrCat("the range has more than ", kLargestMoveRange,
                                  " places: give a smaller budget")};
  }
  List(std::move(stations), answer);
  return answer;
}

AreaAnswer FindFlowField(const Router& router, const AreaQuery& query, Job& job) {
  if (query.others.empty()) return {.error = "the flow field has no goal"};
  const AreaSearch search(router, query, Direction::kIn, job);
  AreaAnswer answer = {search.outcome(), search.error()};
  if (answer.outcome != Outcome::kFound) return answer;
  std::vector<std::pair<Station, Point>> ways;
  if (const auto* grid = dynamic_cast<const GridFlood*>(&search.flood())) {
    answer.cells = grid->Field();
    grid->ForEachJump(
        [&](const Station& station, Point next) { ways.emplace_back(station, next); });
  } else {
    const auto& flood = dynamic_cast<const NetworkFlood&>(search.flood());
    flood.ForEachStation(0, [&](const Station& station) {
      ways.emplace_back(station, flood.StepBack(station.spot));
    });
  }
  std::ranges::sort(ways, ComesBefore, [](const auto& way) { return way.first.spot.point; });
  for (const auto& [station, next] : ways) {
    answer.points.push_back(station.spot.point);
    answer.costs.push_back(station.cost);
    answer.next.push_back(next);
  }
  return answer;
}

}  // namespace wend
