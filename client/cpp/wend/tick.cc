#include "wend/tick.h"

#include "absl/random/random.h"
#include "absl/strings/str_format.h"

namespace wend::client {
namespace {

v1::PathQuery& SetEnds(Position start, Position goal, v1::PathQuery* query) {
  SetPoint(start, query->mutable_start());
  SetPoint(goal, query->mutable_goal());
  return *query;
}

}  // namespace

void GiveRequestId(v1::TickRequest& request) {
  if (!request.request_id().empty()) return;
  thread_local absl::BitGen random;
  request.set_request_id(absl::StrFormat("%016x%016x", random(), random()));
}

v1::PathQuery& Tick::AddPath(Position start, Position goal) {
  return SetEnds(start, goal, request_->add_paths());
}

v1::PathQuery& Tick::AddSmoothPath(Position start, Position goal) {
  return SetEnds(start, goal, request_->add_smooth_paths());
}

v1::PathColumnsQuery& Tick::AddPathColumns(std::span<const float> starts,
                                           std::span<const float> goals) {
  v1::PathColumnsQuery& query = *request_->add_path_columns();
  query.mutable_starts()->Add(starts.begin(), starts.end());
  query.mutable_goals()->Add(goals.begin(), goals.end());
  return query;
}

v1::FormationQuery& Tick::AddFormation(std::span<const Position> units, Position goal) {
  v1::FormationQuery& query = *request_->add_formations();
  for (const Position unit : units) SetPoint(unit, query.add_units()->mutable_position());
  SetPoint(goal, query.mutable_goal());
  return query;
}

v1::Paint& Tick::Paint(const std::string& area, Position min, Position max) {
  v1::Paint& paint = *request_->add_edits()->mutable_paint();
  paint.set_area(area);
  SetBox(min, max, paint.mutable_box());
  return paint;
}

v1::Obstacle& Tick::AddObstacle(const std::string& id, Position min, Position max) {
  v1::Obstacle& obstacle = *request_->add_edits()->mutable_add_obstacle();
  obstacle.set_id(id);
  SetBox(min, max, obstacle.mutable_box());
  return obstacle;
}

void Tick::RemoveObstacle(const std::string& id) { request_->add_edits()->set_remove_obstacle(id); }

v1::Link& Tick::AddLink(const std::string& id, Position start, Position end) {
  v1::Link& link = *request_->add_edits()->mutable_add_link();
  link.set_id(id);
  SetPoint(start, link.mutable_start());
  SetPoint(end, link.mutable_end());
  return link;
}

void Tick::RemoveLink(const std::string& id) { request_->add_edits()->set_remove_link(id); }

}  // namespace wend::client
