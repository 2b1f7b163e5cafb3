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
struct Muster {
  struct Member {
    uint32_t unit = 0;  // In the query.
    uint32_t contingent = 0;
    std::optional<Spot> spot;  // Empty if the unit must move before its body fits.
  };

  std::vector<Contingent> contingents;
  std::vector<Member> members;   // Those of the first contingent first, and so on.
  std::vector<Point> positions;  // Of the members.

  const Router& RouterOf(size_t member) const {
    return *contingents[members[member].contingent].router;
  }
};

// Says in `placements`, which has one for each unit, why each of the others cannot come, and gives
// the members kNoRoom. Fails if the units have more than kMostDistinctMovers.
absl::StatusOr<Muster> MusterUnits(const Navigator& navigator, const Mover& mover,
                                   const FormationQuery& query, Job& job,
                                   std::vector<Placement>& placements);

}  // namespace wend
