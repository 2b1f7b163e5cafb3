#include "tactics/area_queries.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "routing/solver.h"
#include "tactics/area_search.h"
#include "tactics/best_place.h"
#include "tactics/ground_samples.h"
#include "tactics/network_flood.h"

namespace wend {
namespace {

// The query whose flood FindBestPlace needs.
AreaQuery Overreaching(const Router& router, AreaQuery query) {
  if (router.world().kind() == WorldKind::kMesh) query.budget *= kMeshOverreach;
  return query;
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
  const double reach = std::min(budget / space.LeastCostOf(1), Distance(whole.min, whole.max));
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
  const AreaQuery flooded = Overreaching(router, query);
  const AreaSearch search(router, flooded, Direction::kOut, job);
  if (search.outcome() != Outcome::kFound) return search.Refusal();
  const auto judge = [](const Spot& /*spot*/, double cost) { return Verdict{cost}; };
  const double least = search.flood().highest() * (1 - 2 * kTie);
  Station best = FindBestPlace(search, {judge, query.budget, query.budget, least}, job);
  if (best.cost < least) best = FindBestPlace(search, {judge, query.budget, query.budget}, job);
  return search.PathTo(best.spot);
}

// A threat that is later at the end of a cheapest path is later all along it, so none cuts it off.
Path FindRefuge(const Router& router, const AreaQuery& query, Job& job) {
  if (query.others.empty()) return {.error = "there is no threat to flee from"};
  const AreaQuery flooded = Overreaching(router, query);
  AreaSearch search(router, flooded, Direction::kOut, job);
  if (search.outcome() != Outcome::kFound) return search.Refusal();
  const std::vector<Spot> threats = SnapAll(router, query.others, query.snap_distance);
  const double lead = LeadOver(router, threats, search.start(), job);
  std::unique_ptr<Flood> pursuit;
  if (lead < kInfinity || (router.network().directed() && !threats.empty())) {
    pursuit = search.Spread(router, threats, Direction::kOut, lead + flooded.budget);
    if (pursuit == nullptr) return search.Refusal();
  }
  const bool same_space = query.restrictions.empty();
  const auto judge = [&](const Spot& spot, double cost) {
    const std::optional<Spot> same = same_space ? spot : router.space().Adopt(spot);
    const double theirs = pursuit != nullptr && same ? pursuit->CostAt(*same) : kInfinity;
    if (theirs < kInfinity)
      return lead < kInfinity ? Verdict{theirs, (cost - theirs * (1 + kTie)) / 2} : Verdict{};
    double nearest = kInfinity;
    for (const Point threat : query.others)
      nearest = std::min(nearest, Distance3d(threat, spot.point));
    return Verdict{nearest};
  };
  return search.PathTo(FindBestPlace(search, {judge, query.budget, lead + query.budget}, job).spot);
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
