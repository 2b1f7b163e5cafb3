#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/job.h"
#include "tactics/formation.h"
#include "tactics/party.h"
#include "tactics/slot_fitting.h"

namespace wend {

// Each member's slot by the query's rule, or kNoSlot. Distances are straight on open ground, and
// otherwise walked: for each pair in a group up to kLargestWalkedGroup, or else to the goal.
std::vector<uint32_t> ChooseSlots(const FormationQuery& query, const Party& party,
                                  std::span<const FittedSlot> slots, Job& job);

}  // namespace wend
