#include "tactics/formation.h"

#include <algorithm>

#include "absl/status/status.h"
#include "routing/router.h"
#include "tactics/arrival.h"
#include "tactics/assignment.h"
#include "tactics/party.h"
#include "tactics/shapes.h"
#include "tactics/slot_choice.h"
#include "tactics/slot_fitting.h"

namespace wend {
namespace {

constexpr double kLeastSpacing = 1e-6;
constexpr double kLongestOffset = 1e9;

// What is wrong with the query, if anything.
const char* FaultOf(const FormationQuery& query) {
  const auto sound = [](Point offset) { return Length(offset) <= kLongestOffset; };
  if (!IsFinite(query.goal)) return "the goal is missing or not finite";
  if (query.spacing && !(*query.spacing >= kLeastSpacing && *query.spacing <= kLongestOffset)) {
    return "spacing must lie between 1e-6 and 1e9";
  }
  if (query.facing && !(IsFinite(*query.facing) && Length(*query.facing) > 0)) {
    return "facing must be a finite direction along the ground, and not zero";
  }
  if (query.snap_distance && !(*query.snap_distance >= 0)) return "snap_distance must be 0 or more";
  if (query.shape == Shape::kCustom && query.offsets.empty()) return "a custom shape needs offsets";
  if (query.shape != Shape::kCustom && !query.offsets.empty()) {
    return "offsets go only with the custom shape";
  }
  if (!std::ranges::all_of(query.offsets, sound)) return "offsets must be finite and within 1e9";
  return nullptr;
}

double DefaultSpacing(const Party& party) {
  double widest = 0;
  for (const Squad& squad : party.squads) {
    widest = std::max(widest, squad.router->body().radius);
  }
  return widest > 0 ? std::max(3 * widest, kLeastSpacing) : 1;
}

void FindPathsToSlots(const FormationQuery& query, const Party& party, Job& job,
                      Formation& formation) {
  formation.paths.resize(query.units.size());
  for (size_t i = 0; i < query.units.size(); ++i) {
    formation.paths[i].outcome = formation.placements[i].outcome;
    formation.paths[i].error = formation.placements[i].error;
  }
  job.ForEach(party.members.size(), [&](size_t begin, size_t end) {
    for (size_t member = begin; member < end && job.Continue(); ++member) {
      const uint32_t unit = party.members[member].unit;
      if (formation.placements[unit].outcome != Outcome::kFound) continue;
      party.RouterOf(member).Find({.start = party.positions[member],
                                   .goal = formation.placements[unit].position,
                                   .snap_distance = query.snap_distance},
                                  job, formation.paths[unit]);
    }
  });
}

void PlaceMembers(const FormationQuery& query, const Party& party, Job& job, Formation& formation) {
  const double spacing = query.spacing.value_or(DefaultSpacing(party));
  const Point facing = query.facing ? *query.facing : ArrivalDirection(query, party, job);
  formation.facing = Point{facing.x, facing.y} * (1 / Length(facing));
  const std::vector<FittedSlot> slots =
      FitSlots(LayOutShape(query, party.members.size(), spacing, formation.facing), spacing,
               formation.facing, party.squads, job);
  const std::vector<uint32_t> choice = ChooseSlots(query, party, slots, job);
  for (size_t member = 0; member < choice.size(); ++member) {
    if (choice[member] == kNoSlot) continue;
    const FittedSlot& slot = slots[choice[member]];
    formation.placements[party.members[member].unit] = {Outcome::kFound, slot.point, slot.moved};
  }
}

}  // namespace

Formation AssignFormation(const Navigator& navigator, const Mover& mover,
                          const FormationQuery& query, Job& job) {
  if (const char* fault = FaultOf(query)) return {.error = fault};
  Formation formation = {.placements = std::vector<Placement>(query.units.size()),
                         .facing = {1, 0}};
  const auto party = GatherParty(navigator, mover, query, job, formation.placements);
  if (!party.ok()) return {.error = std::string(party.status().message())};
  if (!party->members.empty()) PlaceMembers(query, *party, job, formation);
  if (query.with_paths) FindPathsToSlots(query, *party, job, formation);
  return formation;
}

}  // namespace wend
