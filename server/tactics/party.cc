#include "tactics/party.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "routing/network/snapping.h"

namespace wend {
namespace {

// Units that have one body.
struct SameBodied {
  Body body;
  const Mover* mover;
  std::vector<uint32_t> units;
};

absl::StatusOr<std::vector<SameBodied>> GroupByBody(const World& world, const Mover& mover,
                                                    const FormationQuery& query,
                                                    std::vector<Placement>& placements) {
  std::vector<SameBodied> groups;
  const absl::StatusOr<Body> usual = world.BodyOf(mover, PathKind::kSmooth);
  for (uint32_t i = 0; i < query.units.size(); ++i) {
    const Unit& unit = query.units[i];
    const absl::StatusOr<Body> body =
        unit.mover ? world.BodyOf(*unit.mover, PathKind::kSmooth) : usual;
    if (!IsFinite(unit.position) || !body.ok()) {
      placements[i].error = body.ok() ? "the unit's position is missing or not finite"
                                      : std::string(body.status().message());
      continue;
    }
    auto group = std::ranges::find(groups, *body, &SameBodied::body);
    if (group == groups.end()) {
      if (groups.size() == kMostDistinctMovers) {
        return absl::ResourceExhaustedError(absl::StrCat("a formation may have at most ",
                                                         kMostDistinctMovers, " different movers"));
      }
      group = groups.insert(group, {*body, unit.mover ? &*unit.mover : &mover});
    }
    group->units.push_back(i);
  }
  return groups;
}

// Where the body stands at the goal. Between equally near places, the one that most of `units` can
// reach, and then the one nearest to the first of them.
std::optional<Spot> GoalSpot(const Router& router, const FormationQuery& query,
                             std::span<const uint32_t> units) {
  const double reach = router.SnapDistance(query.snap_distance);
  const Spots places = SnapEnd(router.space(), query.goal, reach).spots;
  if (places.size() <= 1) return places.empty() ? std::nullopt : std::optional(places.front());
  std::vector<Spot> starts;
  for (const uint32_t unit : units) {
    if (const std::optional<Spot> start = router.Snap(query.units[unit].position))
      starts.push_back(*start);
  }
  return std::ranges::max(places, {}, [&](const Spot& place) {
    const auto reaches = [&](const Spot& start) { return router.Connected(start, place); };
    return std::pair(std::ranges::count_if(starts, reaches),
                     -Distance(query.units[units.front()].position, place.point));
  });
}

// kFound if a unit at `position`, where it stands at `spot` if at all, can walk to `goal`.
Outcome OutcomeOfWalk(const Router& router, const FormationQuery& query, Point position,
                      const std::optional<Spot>& spot, const std::optional<Spot>& goal, Job& job) {
  if (spot && goal) return router.Connected(*spot, *goal) ? Outcome::kFound : Outcome::kNoPath;
  Path path;
  router.Find({.start = position,
               .goal = goal ? goal->point : query.goal,
               .snap_distance = query.snap_distance},
              job, path);
  return path.outcome == Outcome::kFound && !goal ? Outcome::kGoalBlocked : path.outcome;
}

}  // namespace

absl::StatusOr<Party> GatherParty(const Navigator& navigator, const Mover& mover,
                                  const FormationQuery& query, Job& job,
                                  std::vector<Placement>& placements) {
  const auto groups = GroupByBody(navigator.world(), mover, query, placements);
  if (!groups.ok()) return groups.status();
  Party party;
  party.members.reserve(query.units.size());
  party.positions.reserve(query.units.size());
  for (const SameBodied& group : *groups) {
    const auto found = navigator.RouterFor(*group.mover, PathKind::kSmooth);
    if (!found.ok()) return found.status();
    const Router& router = **found;
    const auto goal = GoalSpot(router, query, group.units);
    const size_t before = party.members.size();
    for (const uint32_t unit : group.units) {
      if (!job.Continue()) return absl::CancelledError("the call was cancelled");
      const Point position = query.units[unit].position;
      const std::optional<Spot> spot = router.space().Stand(position);
      const Outcome outcome = OutcomeOfWalk(router, query, position, spot, goal, job);
      placements[unit].outcome = outcome == Outcome::kFound ? Outcome::kNoRoom : outcome;
      if (outcome != Outcome::kFound) continue;
      party.members.push_back({unit, static_cast<uint32_t>(party.squads.size()), spot});
      party.positions.push_back(position);
    }
    if (goal && party.members.size() > before) {
      party.squads.push_back({*found, *goal, party.members.size() - before});
    }
  }
  return party;
}

}  // namespace wend
