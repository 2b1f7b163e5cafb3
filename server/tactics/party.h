#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "routing/navigator.h"
#include "runtime/job.h"
#include "tactics/formation.h"
#include "tactics/slot_fitting.h"

namespace wend {

// The units of a formation that can reach its goal, by body.
struct Party {
  struct Member {
    uint32_t unit = 0;  // In the query.
    uint32_t squad = 0;
    std::optional<Spot> spot;  // Empty if the unit must move before its body fits.
  };

  std::vector<Squad> squads;
  std::vector<Member> members;   // Those of the first squad first, and so on.
  std::vector<Point> positions;  // Of the members.

  const Router& RouterOf(size_t member) const { return *squads[members[member].squad].router; }
};

// Says in `placements`, which has one for each unit, why each of the others cannot come, and gives
// the members kNoRoom. Fails if the units have more than kMostDistinctMovers.
absl::StatusOr<Party> GatherParty(const Navigator& navigator, const Mover& mover,
                                  const FormationQuery& query, Job& job,
                                  std::vector<Placement>& placements);

}  // namespace wend
