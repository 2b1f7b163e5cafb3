#include "service/agent_commands.h"

#include <limits>
#include <utility>

#include "service/formations.h"

namespace wend {
namespace {

using Action = decltype(AgentCommand::action);

// A missing point is not a number, which the crowd refuses by name.
Point PointOrNothing(bool present, const v1::Point& point, const Axes& axes) {
  return present ? axes.Read(point) : Point{std::numeric_limits<double>::quiet_NaN()};
}

template <typename Message>
Point PositionOf(const Message& message, const Axes& axes) {
  return PointOrNothing(message.has_position(), message.position(), axes);
}

// For v1::Spawn and v1::Change.
template <typename Message>
absl::Status ReadTraits(const Message& message, const Inquiry& inquiry, TraitChanges& traits) {
  if (message.has_speed()) traits.speed = message.speed();
  if (message.has_acceleration()) traits.acceleration = message.acceleration();
  if (message.has_team()) traits.team = message.team();
  if (message.has_sight_range()) traits.sight_range = message.sight_range();
  if (message.has_hearing_range()) traits.hearing_range = message.hearing_range();
  if (message.has_attack_range()) traits.attack_range = message.attack_range();
  if (message.has_search_seconds()) traits.search_seconds = message.search_seconds();
  if (message.has_height()) traits.height = message.height();
  return inquiry.movers.ReadOwn(message, traits.mover);
}

absl::StatusOr<Action> ReadSpawn(const v1::Spawn& message, const Inquiry& inquiry) {
  Spawn spawn = {.position = PositionOf(message, inquiry.axes)};
  if (absl::Status status = ReadTraits(message, inquiry, spawn.traits); !status.ok()) return status;
  if (!spawn.traits.mover) spawn.traits.mover = inquiry.movers.common();
  return spawn;
}

absl::StatusOr<Action> ReadChange(const v1::Change& message, const Inquiry& inquiry) {
  Change change;
  if (absl::Status status = ReadTraits(message, inquiry, change.traits); !status.ok())
    return status;
  return change;
}

MoveTo ReadMove(const v1::MoveTo& message, bool engage, const Axes& axes) {
  return {.goal = PointOrNothing(message.has_goal(), message.goal(), axes),
          .place = message.place(),
          .place_tag = message.place_tag(),
          .allow_partial = message.allow_partial(),
          .engage = engage};
}

absl::StatusOr<Action> ReadGroupMove(const v1::MoveGroup& message, const Inquiry& inquiry) {
  absl::Status size =
      CheckLimit(message.agents_size(), "agents in a group",
                 inquiry.backend.engine.limits().max_formation_units, "--max_formation_units");
  if (!size.ok()) return size;
  if (!message.formation().units().empty()) {
    return absl::InvalidArgumentError("a group's formation has no units: its agents are those");
  }
  absl::StatusOr<FormationQuery> formation = ReadFormationLayout(message.formation(), inquiry.axes);
  if (!formation.ok()) return formation.status();
  return MoveGroup{.agents = {message.agents().begin(), message.agents().end()},
                   .formation = *std::move(formation),
                   .engage = message.attack()};
}

absl::StatusOr<Action> ReadAction(const v1::AgentCommand& message, const Inquiry& inquiry) {
  const Axes& axes = inquiry.axes;
  switch (message.command_case()) {
    case v1::AgentCommand::kSpawn:
      return ReadSpawn(message.spawn(), inquiry);
    case v1::AgentCommand::kRemove:
      return Remove{};
    case v1::AgentCommand::kChange:
      return ReadChange(message.change(), inquiry);
    case v1::AgentCommand::kSetPosition:
      return SetPosition{PositionOf(message.set_position(), axes)};
    case v1::AgentCommand::kStop:
      return Stop{};
    case v1::AgentCommand::kMoveTo:
      return ReadMove(message.move_to(), /*engage=*/false, axes);
    case v1::AgentCommand::kAttackMove:
      return ReadMove(message.attack_move(), /*engage=*/true, axes);
    case v1::AgentCommand::kPatrol: {
      Patrol patrol;
      axes.Read(message.patrol().points(), patrol.points);
      return patrol;
    }
    case v1::AgentCommand::kAttack:
      return Attack{message.attack().target()};
    case v1::AgentCommand::kMoveGroup:
      return ReadGroupMove(message.move_group(), inquiry);
    case v1::AgentCommand::kMakeNoise:
      return MakeNoise{{.position = PositionOf(message.make_noise(), axes),
                        .loudness = message.make_noise().loudness(),
                        .through_walls = message.make_noise().through_walls()}};
    case v1::AgentCommand::COMMAND_NOT_SET:
      break;
  }
  return absl::InvalidArgumentError("the command is empty, or one that this server does not know");
}

}  // namespace

absl::StatusOr<AgentCommand> ReadAgentCommand(const v1::AgentCommand& message,
                                              const Inquiry& inquiry) {
  absl::StatusOr<Action> action = ReadAction(message, inquiry);
  if (!action.ok()) return action.status();
  return AgentCommand{message.agent(), *std::move(action)};
}

}  // namespace wend
