#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/point.h"
#include "runtime/job.h"
#include "tactics/formation.h"
#include "tactics/party.h"

// How a group comes to its goal.
namespace wend {

// Which of `positions`, of which there must be one, is nearest to their centre. That member leads.
size_t MiddleMember(std::span<const Point> positions);

// The way that the group is heading as it reaches the goal: its middle member's last leg if that
// one has a corner to turn, and otherwise the line from the group's centre.
Point ArrivalDirection(const FormationQuery& query, const Party& party, Job& job);

// Where each member would stand if its way to the goal were pulled straight: as far off as it
// walks, in the direction that it arrives from.
std::vector<Point> UnfoldMembers(const FormationQuery& query, const Party& party, Job& job);

}  // namespace wend
