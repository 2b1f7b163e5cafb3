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

// No place in the unit's reach costs a threat more than the lead and the budget, and from there it
// is no more than the budget back to the start.
FloodLimit PursuitLimit(const Router& router, const Spot& start, double lead, double budget) {
  if (!router.network().cheap_links().empty()) return {lead + budget};
  const double slack = router.space().LeastCostOf(4 * router.space().tolerance());
  return {lead + budget, start.point, (lead + 2 * budget) * (1 + 4 * kCostRounding) + slack};
}

// An item of an answer's lists.
struct Listed {
  Point point;
  double cost = 0;
  Point next;
};

// One piece of a mesh may be larger than the whole range, so its middle says too little.
std::vector<Listed> SampleRange(const AreaSearch& search, double budget, Job& job) {
  constexpr double kPitchesInReach = 8;
  const Router& router = search.view().walking();
  const Space& space = router.space();
  const Point start = search.start().point;
  const Box whole = router.world().bounds();
  const double reach = std::min(budget / space.LeastCostOf(1), Distance(whole.min, whole.max));
  std::vector<Listed> places = {{start}};
  if (reach <= kPitchesInReach * space.tolerance()) return places;
  SampleGround(space, search.start(), Box{start, start}.Grown(reach),
               {start, {1, 0}, reach / kPitchesInReach}, [&](Point point) {
                 const std::optional<Spot> spot =
                     job.Continue() ? space.Stand(point) : std::nullopt;
                 if (!spot) return;
                 double cost = search.flood().CostAt(*spot);
                 for (const Spot& twin : space.TwinsOf(*spot))
                   cost = std::min(cost, search.flood().CostAt(twin));
                 if (cost < kInfinity) places.push_back({spot->point, cost});
               });
  return places;
}

void SortByPlace(std::vector<Listed>& items) {
  std::ranges::sort(items,
                    [](const Listed& a, const Listed& b) { return ComesBefore(a.point, b.point); });
}

}  // namespace

Path FindFarthest(const Router& router, const AreaQuery& query, Job& job) {
  const AreaQuery flooded = Overreaching(router, query);
  const AreaSearch search(router, flooded, Direction::kOut, job);
  if (search.outcome() != Outcome::kFound) return search.Refusal();
  const auto judge = [](const Spot& /*spot*/, double cost) { return Score{cost}; };
  const double least = search.flood().highest() * (1 - 2 * kTie);
  ReachedSpot best = FindBestPlace(search, {judge, query.budget, query.budget, least}, job);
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
    pursuit = search.FloodFrom(router, threats, Direction::kOut,
                               PursuitLimit(router, search.start(), lead, flooded.budget));
    if (pursuit == nullptr) return search.Refusal();
  }
  const bool same_space = query.restrictions.empty();
  const auto judge = [&](const Spot& spot, double cost) {
    const std::optional<Spot> same = same_space ? spot : router.space().Adopt(spot);
    const double theirs = pursuit != nullptr && same ? pursuit->CostAt(*same) : kInfinity;
    if (theirs < kInfinity)
      return lead < kInfinity ? Score{theirs, (cost - theirs * (1 + kTie)) / 2} : Score{};
    double nearest = kInfinity;
    for (const Point threat : query.others)
      nearest = std::min(nearest, Distance3d(threat, spot.point));
    return Score{nearest};
  };
  return search.PathTo(FindBestPlace(search, {judge, query.budget, lead + query.budget}, job).spot);
}

AreaAnswer FindMoveRange(const Router& router, const AreaQuery& query, Job& job) {
  const AreaSearch search(router, query, Direction::kOut, job);
  AreaAnswer answer = {search.outcome(), search.error()};
  if (answer.outcome != Outcome::kFound) return answer;
  std::vector<Listed> places;
  if (router.world().kind() == WorldKind::kMesh) places = SampleRange(search, query.budget, job);
  search.flood().ForEachReached(0, [&](const ReachedSpot& reached) {
    if (places.size() <= kLargestMoveRange && search.view().MayStop(reached.spot))
      places.push_back({reached.spot.point, reached.cost});
  });
  if (places.size() > kLargestMoveRange) {
    return {.error = absl::StrCat("the range has more than ", kLargestMoveRange,
                                  " places: give a smaller budget")};
  }
  SortByPlace(places);
  for (const Listed& place : places) {
    if (!answer.points.empty() && answer.points.back() == place.point) continue;
    answer.points.push_back(place.point);
    answer.costs.push_back(place.cost);
  }
  return answer;
}

AreaAnswer FindFlowField(const Router& router, const AreaQuery& query, Job& job) {
  if (query.others.empty()) return {.error = "the flow field has no goal"};
  const AreaSearch search(router, query, Direction::kIn, job);
  AreaAnswer answer = {search.outcome(), search.error()};
  if (answer.outcome != Outcome::kFound) return answer;
  std::vector<Listed> ways;
  const auto add = [&](const ReachedSpot& reached, Point next) {
    ways.push_back({reached.spot.point, reached.cost, next});
  };
  if (const auto* grid = dynamic_cast<const GridFlood*>(&search.flood())) {
    answer.cells = grid->Field();
    grid->ForEachJump(add);
  } else {
    const auto& flood = dynamic_cast<const NetworkFlood&>(search.flood());
    flood.ForEachReached(
        0, [&](const ReachedSpot& reached) { add(reached, flood.StepBack(reached.spot)); });
  }
  SortByPlace(ways);
  for (const auto& [point, cost, next] : ways) {
    answer.points.push_back(point);
    answer.costs.push_back(cost);
    answer.next.push_back(next);
  }
  return answer;
}

}  // namespace wend
