#include "service/storage/saved_agents.h"

#include <optional>
#include <string>

#include "service/movers.h"

namespace wend {
namespace {

void Save(Point point, stored::Point* message) {
  message->set_x(point.x);
  message->set_y(point.y);
  message->set_z(point.z);
}

Point Loaded(const stored::Point& message) { return {message.x(), message.y(), message.z()}; }

std::optional<Point> LoadedIf(bool present, const stored::Point& message) {
  return present ? std::optional(Loaded(message)) : std::nullopt;
}

std::string SavedMover(const Mover& mover) {
  v1::Mover message;
  WriteMover(mover, message);
  return message.SerializeAsString();
}

Mover LoadedMover(const std::string& bytes) {
  v1::Mover message;
  return message.ParseFromString(bytes) ? ReadMoverFields(message) : Mover();
}

uint32_t SavedState(AgentState state) { return static_cast<uint32_t>(state) + 1; }
AgentState LoadedState(uint32_t state) { return static_cast<AgentState>(state - 1); }

void Save(const TraitChanges& traits, stored::Agent::Traits* message) {
  message->set_mover(SavedMover(traits.mover.value_or(Mover())));
  message->set_speed(traits.speed.value_or(0));
  message->set_acceleration(traits.acceleration.value_or(0));
  message->set_team(traits.team.value_or(0));
  message->set_sight_range(traits.sight_range.value_or(0));
  message->set_hearing_range(traits.hearing_range.value_or(0));
  message->set_attack_range(traits.attack_range.value_or(0));
  message->set_search_seconds(traits.search_seconds.value_or(0));
  message->set_height(traits.height.value_or(0));
}

TraitChanges Loaded(const stored::Agent::Traits& message) {
  return {.mover = LoadedMover(message.mover()),
          .speed = message.speed(),
          .acceleration = message.acceleration(),
          .team = message.team(),
          .sight_range = message.sight_range(),
          .hearing_range = message.hearing_range(),
          .attack_range = message.attack_range(),
          .search_seconds = message.search_seconds(),
          .height = message.height()};
}

void Save(const Walker::Stance& stance, stored::Agent::Stance* message) {
  Save(stance.spot, message->mutable_spot());
  Save(stance.position, message->mutable_position());
  Save(stance.rail.from, message->mutable_rail_from());
  Save(stance.rail.to, message->mutable_rail_to());
  message->set_rail_length(stance.rail.length);
  message->set_transit(stance.transit);
}

Walker::Stance Loaded(const stored::Agent::Stance& message) {
  return {Loaded(message.spot()),
          Loaded(message.position()),
          {Loaded(message.rail_from()), Loaded(message.rail_to()), message.rail_length()},
          message.transit()};
}

void Save(const Order& order, stored::Agent::Order* message) {
  message->set_state(SavedState(order.state));
  for (const Point point : order.points) Save(point, message->add_points());
  message->set_next(order.next);
  message->set_allow_partial(order.allow_partial);
  if (order.slot) Save(*order.slot, message->mutable_slot());
  if (order.exit) Save(*order.exit, message->mutable_exit());
}

Order Loaded(const stored::Agent::Order& message) {
  Order order = {.state = LoadedState(message.state()),
                 .next = message.next(),
                 .allow_partial = message.allow_partial(),
                 .slot = LoadedIf(message.has_slot(), message.slot()),
                 .exit = LoadedIf(message.has_exit(), message.exit())};
  for (const stored::Point& point : message.points()) order.points.push_back(Loaded(point));
  return order;
}

void Save(const Quarry& quarry, stored::Agent::Quarry* message) {
  message->set_id(quarry.id);
  Save(quarry.last_seen, message->mutable_last_seen());
  message->set_ordered(quarry.ordered);
  message->set_in_sight(quarry.in_sight);
  message->set_struck_from(quarry.struck_from);
  if (quarry.exit) Save(*quarry.exit, message->mutable_exit());
}

Quarry Loaded(const stored::Agent::Quarry& message) {
  return {.id = message.id(),
          .last_seen = Loaded(message.last_seen()),
          .ordered = message.ordered(),
          .in_sight = message.in_sight(),
          .struck_from = message.struck_from(),
          .exit = LoadedIf(message.has_exit(), message.exit())};
}

void Save(const Booking& slot, stored::Agent::Slot* message) {
  message->set_place(slot.place);
  message->set_number(slot.slot);
  Save(slot.position, message->mutable_position());
  message->set_mover(SavedMover(slot.mover));
}

void Save(const SavedAgent& agent, stored::Agent* message) {
  message->set_id(agent.id);
  Save(agent.traits, message->mutable_traits());
  Save(agent.stance, message->mutable_stance());
  Save(agent.velocity, message->mutable_velocity());
  message->set_state(SavedState(agent.state));
  Save(agent.destination, message->mutable_destination());
  Save(agent.claim, message->mutable_claim());
  message->set_under_way(agent.under_way);
  message->set_waited(agent.waited);
  Save(agent.order, message->mutable_order());
  Save(agent.quarry, message->mutable_quarry());
  message->set_thwarted(agent.thwarted);
  message->mutable_places()->Add(agent.places.begin(), agent.places.end());
  if (agent.slot) Save(*agent.slot, message->mutable_slot());
}

SavedAgent Loaded(const stored::Agent& message) {
  SavedAgent agent = {.id = message.id(),
                      .traits = Loaded(message.traits()),
                      .stance = Loaded(message.stance()),
                      .velocity = Loaded(message.velocity()),
                      .state = LoadedState(message.state()),
                      .destination = Loaded(message.destination()),
                      .claim = Loaded(message.claim()),
                      .under_way = message.under_way(),
                      .waited = message.waited(),
                      .order = Loaded(message.order()),
                      .quarry = Loaded(message.quarry()),
                      .thwarted = message.thwarted(),
                      .places = {message.places().begin(), message.places().end()}};
  if (const stored::Agent::Slot& slot = message.slot(); message.has_slot()) {
    agent.slot = {agent.id, slot.place(), slot.number(), Loaded(slot.position()),
                  LoadedMover(slot.mover())};
  }
  return agent;
}

bool IsSound(const SavedAgent& agent) {
  const Order& order = agent.order;
  return agent.state <= AgentState::kAttack && order.state <= AgentState::kPatrol &&
         (order.state == AgentState::kIdle || order.next < order.points.size());
}

}  // namespace

stored::Parting PartingOf(const Remains& remains) {
  stored::Parting parting;
  for (const SavedAgent& agent : remains.agents) Save(agent, parting.add_agents());
  for (const auto& [id, receipt] : remains.requests) {
    stored::Request& request = *parting.add_requests();
    request.set_id(id);
    request.set_receipt(receipt);
  }
  parting.set_agents_lost(remains.agents_lost);
  return parting;
}

absl::StatusOr<Remains> RemainsOf(const stored::Parting& parting) {
  Remains remains = {.agents_lost = parting.agents_lost()};
  for (const stored::Agent& agent : parting.agents()) {
    remains.agents.push_back(Loaded(agent));
    if (!IsSound(remains.agents.back())) return absl::DataLossError("a saved agent is damaged");
  }
  for (const stored::Request& request : parting.requests()) {
    remains.requests.emplace_back(request.id(), request.receipt());
  }
  return remains;
}

}  // namespace wend
