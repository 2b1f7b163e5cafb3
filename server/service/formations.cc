#include "service/formations.h"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "service/paths.h"
#include "tactics/formation.h"

namespace wend {
namespace {

// Units that cannot be read, by their place in the query, with the cause.
using UnitFaults = std::map<size_t, std::string>;

absl::StatusOr<Shape> ReadShape(const v1::FormationQuery& message) {
  if (!message.offsets().empty()) {
    if (message.shape() == v1::SHAPE_UNSPECIFIED) return Shape::kCustom;
    return absl::InvalidArgumentError("give a shape or offsets, not both");
  }
  switch (message.shape()) {
    case v1::SHAPE_UNSPECIFIED:
    case v1::SHAPE_SQUARE:
      return Shape::kSquare;
    case v1::SHAPE_LINE:
      return Shape::kLine;
    case v1::SHAPE_COLUMN:
      return Shape::kColumn;
    case v1::SHAPE_WEDGE:
      return Shape::kWedge;
    case v1::SHAPE_CIRCLE:
      return Shape::kCircle;
    default:
      return absl::InvalidArgumentError("this server does not know that shape");
  }
}

// A unit at fault stands nowhere, so that it gets no slot.
Unit ReadUnit(const v1::Unit& message, const Inquiry& inquiry, size_t place, UnitFaults& faults) {
  Unit unit = {.position = inquiry.axes.Read(message.position())};
  absl::Status status = inquiry.movers.ReadOwn(message, unit.mover);
  if (!message.has_position()) status = absl::InvalidArgumentError("the unit has no position");
  if (status.ok()) return unit;
  faults[place] = std::string{status.message()};
  return {.position = {std::numeric_limits<double>::quiet_NaN()}};
}

void WriteFormation(const Formation& formation, const UnitFaults& faults, Inquiry& inquiry,
                    v1::Formation& message) {
  if (!formation.error.empty()) return message.set_error(formation.error);
  inquiry.axes.Write(formation.facing, *message.mutable_facing());
  std::array<size_t, kOutcomes> outcomes{};
  for (size_t i = 0; i < formation.placements.size(); ++i) {
    const Placement& placement = formation.placements[i];
    ++outcomes[std::to_underlying(placement.outcome)];
    v1::Placement& placed = *message.add_placements();
    placed.set_outcome(OutcomeMessage(placement.outcome));
    if (placement.outcome == Outcome::kInvalid) {
      placed.set_error(faults.contains(i) ? faults.at(i) : placement.error);
    }
    if (placement.outcome != Outcome::kFound) continue;
    inquiry.axes.Write(placement.position, *placed.mutable_position());
    placed.set_moved(placement.moved);
    if (!formation.paths.empty()) WritePath(formation.paths[i], inquiry, *placed.mutable_path());
  }
  inquiry.backend.metrics.CountQueries("placement", outcomes);
}

absl::Status AnswerFormation(Inquiry& inquiry, const v1::FormationQuery& message,
                             v1::Formation& formation) {
  absl::StatusOr<FormationQuery> query = ReadFormationLayout(message, inquiry.axes);
  if (!query.ok()) return query.status();
  UnitFaults faults;
  for (const v1::Unit& unit : message.units()) {
    query->units.push_back(ReadUnit(unit, inquiry, query->units.size(), faults));
  }
  const Formation answer =
      AssignFormation(*inquiry.snapshot.navigator, inquiry.movers.common(), *query, inquiry.job);
  if (inquiry.job.Continue()) WriteFormation(answer, faults, inquiry, formation);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<FormationQuery> ReadFormationLayout(const v1::FormationQuery& message,
                                                   const Axes& axes) {
  if (!message.has_goal()) return absl::InvalidArgumentError("the formation has no goal");
  if (!v1::AssignmentRule_IsValid(message.rule())) {
    return absl::InvalidArgumentError("this server does not know that rule");
  }
  const absl::StatusOr<Shape> shape = ReadShape(message);
  if (!shape.ok()) return shape.status();

  FormationQuery query = {
      .goal = axes.Read(message.goal()), .shape = *shape, .with_paths = message.with_paths()};
  if (message.spacing() != 0) query.spacing = message.spacing();
  if (message.has_facing()) query.facing = axes.Read(message.facing());
  if (message.has_snap_distance()) query.snap_distance = message.snap_distance();
  if (message.rule() == v1::ASSIGNMENT_RULE_FARTHEST_FIRST) {
    query.rule = AssignmentRule::kFarthestFirst;
  }
  for (const v1::SlotOffset& offset : message.offsets()) {
    query.offsets.push_back({offset.forward(), offset.side()});
  }
  return query;
}

absl::Status CheckFormationSizes(const Repeated<v1::FormationQuery>& queries,
                                 const Limits& limits) {
  int largest = 0;
  for (const v1::FormationQuery& query : queries) {
    largest = std::max({largest, query.units_size(), query.offsets_size()});
  }
  return CheckLimit(largest, "units or offsets in a formation", limits.max_formation_units,
                    "--max_formation_units");
}

void AnswerFormations(Inquiry& inquiry, const Repeated<v1::FormationQuery>& queries,
                      Repeated<v1::Formation>& formations) {
  inquiry.AnswerEach(queries, formations, std::bind_front(AnswerFormation, std::ref(inquiry)));
}

}  // namespace wend
