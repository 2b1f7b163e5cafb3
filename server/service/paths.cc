#include "service/paths.h"

#include "routing/path_batch.h"

namespace wend {
namespace {

absl::Status CheckEnds(const v1::PathQuery& message) {
  const int goals = int{message.has_goal()} + int{!message.goals().empty()} +
                    int{!message.goal_obstacle().empty()} + int{!message.goal_place().empty()};
  if (goals > 1) {
    return absl::InvalidArgumentError("give only one of goal, goals, goal_obstacle and goal_place");
  }
  if (message.has_held_route()) return absl::OkStatus();
  if (message.has_start() != message.start_place().empty()) {
    return absl::InvalidArgumentError(message.has_start() ? "give only one of start and start_place"
                                                          : "the query has no start");
  }
  if (goals == 0) return absl::InvalidArgumentError("the query has no goal");
  return absl::OkStatus();
}

absl::Status ReadHeldRoute(const v1::PathQuery& message, const Axes& axes, PathQuery& query) {
  HeldRoute& route = query.held_route.emplace();
  if (!axes.ReadFlat(message.held_route().points(), route.points) || route.points.empty()) {
    return absl::InvalidArgumentError("a held route needs one or more whole points");
  }
  for (const v1::LinkTaken& link : message.held_route().links()) {
    route.links.push_back({.id = link.id(), .point_index = link.point_index()});
  }
  if (message.has_goal()) query.goals = {query.goal};  // A held route overrides `goal` alone.
  return absl::OkStatus();
}

// Whether the query has a start, a goal, and no field that ReadRareFields reads.
bool IsPlain(const v1::PathQuery& message) {
  return message.has_start() && message.has_goal() && !message.has_mover() &&
         message.goals().empty() && message.goal_obstacle().empty() &&
         message.ignore_obstacles().empty() && !message.has_held_route() &&
         message.start_place().empty() && message.goal_place().empty() &&
         message.blocked().empty() && message.no_stop().empty();
}

absl::Status ReadRareFields(const v1::PathQuery& message, const Inquiry& inquiry,
                            PathQuery& query) {
  inquiry.axes.Read(message.goals(), query.goals);
  query.goal_obstacle = message.goal_obstacle();
  query.start_place = message.start_place();
  query.goal_place = message.goal_place();
  query.restrictions = ReadRestrictions(message, inquiry.axes);
  query.ignore_obstacles.assign(message.ignore_obstacles().begin(),
                                message.ignore_obstacles().end());
  absl::Status status = CheckEnds(message);
  status.Update(inquiry.movers.ReadOwn(message, query.mover));
  if (message.has_held_route()) status.Update(ReadHeldRoute(message, inquiry.axes, query));
  return status;
}

void WriteSummary(const Path& path, v1::Path& message) {
  message.set_outcome(OutcomeMessage(path.outcome));
  message.set_cost(path.cost);
  message.set_start_moved(path.start_moved);
  message.set_goal_moved(path.goal_moved);
  message.set_goal_index(path.goal_index);
  if (!path.error.empty()) message.set_error(path.error);
}

// Reads queries and writes paths where they lie, in the call's arena.
class MessagePathBatch final : public PathBatch {
 public:
  MessagePathBatch(Inquiry& inquiry, const Repeated<v1::PathQuery>& queries,
                   Repeated<v1::Path>& paths)
      : inquiry_(inquiry), queries_(queries), paths_(paths) {}

  size_t size() const override { return queries_.size(); }

  absl::Status Read(size_t item, PathQuery& query) const override {
    if (inquiry_.overflowed()) return absl::ResourceExhaustedError("the reply is full");
    const v1::PathQuery& message = queries_[static_cast<int>(item)];
    const Axes& axes = inquiry_.axes;
    query.start = axes.Read(message.start());
    query.goal = axes.Read(message.goal());
    ReadPlainOptions(message, query);
    return IsPlain(message) ? absl::OkStatus() : ReadRareFields(message, inquiry_, query);
  }

  void Write(size_t item, const PathQuery& /*query*/, const Path& path) override {
    const v1::PathQuery& asked = queries_[static_cast<int>(item)];
    v1::Path& message = paths_[static_cast<int>(item)];
    if (asked.cost_only()) return WriteSummary(path, message);
    WritePath(path, inquiry_, message);
    if (asked.with_costs() && inquiry_.Fits(path.line.costs.size() * sizeof(float))) {
      message.mutable_costs()->Add(path.line.costs.begin(), path.line.costs.end());
    }
  }

 private:
  Inquiry& inquiry_;
  const Repeated<v1::PathQuery>& queries_;
  Repeated<v1::Path>& paths_;
};

}  // namespace

void AnswerPaths(Inquiry& inquiry, PathKind kind, const Repeated<v1::PathQuery>& queries,
                 Repeated<v1::Path>& paths) {
  if (queries.empty() || !inquiry.AddAnswers(queries.size(), paths)) return;
  MessagePathBatch batch(inquiry, queries, paths);
  FindPaths(*inquiry.snapshot.navigator, kind, inquiry.movers.common(), batch, inquiry.job);
}

v1::Outcome OutcomeMessage(Outcome outcome) {
  // The two lists are in one order, and the API's starts with UNSPECIFIED.
  static_assert(v1::Outcome_MAX == kOutcomes);
  static_assert(v1::OUTCOME_STILL_CLEAR == static_cast<int>(Outcome::kStillClear) + 1);
  return static_cast<v1::Outcome>(std::to_underlying(outcome) + 1);
}

void WritePath(const Path& path, Inquiry& inquiry, v1::Path& message) {
  WriteSummary(path, message);
  if (!inquiry.Fits(path.line.points.size() * inquiry.axes.dimensions() * sizeof(float))) return;
  inquiry.axes.AppendFlat(path.line.points, *message.mutable_points());
  AppendLinks(path.links, 0, *message.mutable_links());
}

void AppendLinks(std::span<const LinkTaken> links, uint32_t first_point,
                 Repeated<v1::LinkTaken>& messages) {
  for (const LinkTaken& link : links) {
    v1::LinkTaken& taken = *messages.Add();
    taken.set_id(link.id);
    taken.set_point_index(first_point + link.point_index);
  }
}

}  // namespace wend
