#pragma once

#include <cstdint>
#include <span>

#include "routing/path.h"
#include "service/inquiry.h"
#include "wend/v1/path.pb.h"

namespace wend {

void AnswerPaths(Inquiry& inquiry, PathKind kind, const Repeated<v1::PathQuery>& queries,
                 Repeated<v1::Path>& paths);

template <typename Query>
PathKind KindOf(const Query& message) {
  return message.steps() ? PathKind::kSteps : PathKind::kSmooth;
}

// Reads the options that are one number or flag each, and empties the rest but for the ends.
template <typename Query>
void ReadPlainOptions(const Query& message, PathQuery& query) {
  query.snap_distance.reset();
  if (message.has_snap_distance()) query.snap_distance = message.snap_distance();
  query.allow_partial = message.allow_partial();
  query.goal_range = message.goal_range();
  query.cost_limit = message.has_cost_limit() ? message.cost_limit() : kInfinity;
  query.every_cell = message.every_cell();
  query.corners_only = message.corners_only() || message.cost_only();
  query.mover.reset();
  query.goals.clear();
  query.goal_obstacle.clear();
  query.ignore_obstacles.clear();
  query.held_route.reset();
  query.start_place.clear();
  query.goal_place.clear();
  query.restrictions.blocked.clear();
  query.restrictions.no_stop.clear();
}

template <typename Query>
Restrictions ReadRestrictions(const Query& message, const Axes& axes) {
  Restrictions restrictions;
  axes.Read(message.blocked(), restrictions.blocked);
  axes.Read(message.no_stop(), restrictions.no_stop);
  return restrictions;
}

v1::Outcome OutcomeMessage(Outcome outcome);

// Fills an empty message with all of `path` but the costs along the way.
void WritePath(const Path& path, Inquiry& inquiry, v1::Path& message);

// `first_point` is the index that the path's first point has in the message.
void AppendLinks(std::span<const LinkTaken> links, uint32_t first_point,
                 Repeated<v1::LinkTaken>& messages);

}  // namespace wend
