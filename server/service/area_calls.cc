#include "service/area_calls.h"

#include <algorithm>
#include <vector>

#include "routing/cost_matrix.h"
#include "routing/query/place_ends.h"
#include "routing/query/query_check.h"
#include "service/paths.h"
#include "tactics/area_queries.h"

namespace wend {
namespace {

template <typename Message>
absl::StatusOr<AreaQuery> ReadAreaQuery(const Message& message, const Axes& axes) {
  AreaQuery query = {.restrictions = ReadRestrictions(message, axes)};
  if constexpr (requires { message.start(); }) {
    if (!message.has_start()) return absl::InvalidArgumentError("the query has no start");
    query.start = axes.Read(message.start());
  }
  if constexpr (requires { message.goals(); }) axes.Read(message.goals(), query.others);
  if constexpr (requires { message.threats(); }) axes.Read(message.threats(), query.others);
  if constexpr (requires { message.every_cell(); }) query.every_cell = message.every_cell();
  if (message.has_budget()) query.budget = message.budget();
  if (message.has_snap_distance()) query.snap_distance = message.snap_distance();
  return query;
}

void WriteCells(CellField& cells, Inquiry& inquiry, v1::CellField& message) {
  if (!inquiry.Fits(cells.costs.size() * (sizeof(float) + 1))) return;
  inquiry.axes.Write(cells.first_centre, *message.mutable_first_centre());
  message.set_cell_size(static_cast<float>(cells.cell_size));
  message.set_width(cells.width);
  message.set_height(cells.height);
  message.mutable_costs()->Add(cells.costs.begin(), cells.costs.end());
  message.set_directions(std::move(cells.directions));
}

// To a MoveRange or a FlowField.
template <typename Message>
void WriteArea(AreaAnswer area, Inquiry& inquiry, Message& message) {
  message.set_outcome(OutcomeMessage(area.outcome));
  message.set_error(area.error);
  const size_t numbers =
      (area.points.size() + area.next.size()) * inquiry.axes.dimensions() + area.costs.size();
  if (!inquiry.Fits(numbers * sizeof(float))) return;
  inquiry.axes.AppendFlat(area.points, *message.mutable_points());
  message.mutable_costs()->Add(area.costs.begin(), area.costs.end());
  if constexpr (requires { message.next(); }) {
    inquiry.axes.AppendFlat(area.next, *message.mutable_next());
    if (area.cells) WriteCells(*area.cells, inquiry, *message.mutable_cells());
  }
}

void WriteArea(const Path& path, Inquiry& inquiry, v1::Path& message) {
  WritePath(path, inquiry, message);
}

template <typename Query, typename Answer, typename Find>
void AnswerAreaQueries(Inquiry& inquiry, const Repeated<Query>& queries, Repeated<Answer>& answers,
                       Find find) {
  inquiry.AnswerEach(queries, answers, [&](const Query& message, Answer& answer) {
    const absl::StatusOr<AreaQuery> query = ReadAreaQuery(message, inquiry.axes);
    if (!query.ok()) return query.status();
    const auto router = inquiry.RouterFor(message, PathKind::kSteps);
    if (router.ok()) WriteArea(find(**router, *query, inquiry.job), inquiry, answer);
    return router.status();
  });
}

absl::Status ReadMatrixEnds(const Repeated<v1::Point>& points, const Repeated<std::string>& places,
                            const Router& router, const Axes& axes, std::vector<Point>& ends) {
  axes.Read(points, ends);
  for (const std::string& place : places) {
    const absl::StatusOr<Point> point = PointOfPlace(router, place);
    if (!point.ok()) return point.status();
    ends.push_back(*point);
  }
  if (std::ranges::all_of(ends, IsFinite)) return absl::OkStatus();
  return absl::InvalidArgumentError("an end has a coordinate that is not a finite number");
}

absl::Status AnswerMatrix(Inquiry& inquiry, const v1::CostMatrixQuery& query,
                          v1::CostMatrix& answer) {
  const auto router = inquiry.RouterFor(query, KindOf(query));
  if (!router.ok()) return router.status();
  std::optional<double> snap_distance;
  if (query.has_snap_distance()) snap_distance = query.snap_distance();
  std::vector<Point> starts;
  std::vector<Point> goals;
  absl::Status status = CheckQuery({.snap_distance = snap_distance}, (*router)->world());
  status.Update(
      ReadMatrixEnds(query.starts(), query.start_places(), **router, inquiry.axes, starts));
  status.Update(ReadMatrixEnds(query.goals(), query.goal_places(), **router, inquiry.axes, goals));
  if (goals.empty()) goals = starts;
  const size_t size = starts.size() * goals.size();
  if (!status.ok() || !inquiry.Fits(size * sizeof(float))) return status;
  answer.mutable_costs()->Resize(static_cast<int>(size), 0);
  FindCostMatrix(**router, starts, goals, snap_distance, inquiry.job,
                 {answer.mutable_costs()->mutable_data(), size});
  return absl::OkStatus();
}

}  // namespace

void AnswerAreas(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response) {
  AnswerAreaQueries(inquiry, request.farthest(), *response.mutable_farthest(), FindFarthest);
  AnswerAreaQueries(inquiry, request.flee(), *response.mutable_flee(), FindRefuge);
  AnswerAreaQueries(inquiry, request.move_ranges(), *response.mutable_move_ranges(), FindMoveRange);
  AnswerAreaQueries(inquiry, request.flow_fields(), *response.mutable_flow_fields(), FindFlowField);
  inquiry.AnswerEach(
      request.cost_matrices(), *response.mutable_cost_matrices(),
      [&](const auto& query, auto& answer) { return AnswerMatrix(inquiry, query, answer); });
}

}  // namespace wend
