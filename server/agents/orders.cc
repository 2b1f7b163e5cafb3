// What each command does to a Crowd.

#include <algorithm>
#include <type_traits>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "agents/behaviour.h"
#include "agents/crowd.h"
#include "tactics/arrival.h"
#include "tactics/reservation.h"

namespace wend {
namespace {

constexpr double kStageSeconds = 3;
constexpr double kStageInRadii = 16;

absl::Status NoSuchAgent(AgentId id) {
  return absl::NotFoundError(absl::StrCat("there is no agent ", id));
}

absl::Status CheckPoint(Point point, const char* name) {
  if (IsFinite(point)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(name, " is missing or not finite"));
}

absl::StatusOr<Spot> SpotNear(const Router& router, Point position) {
  if (absl::Status status = CheckPoint(position, "the position"); !status.ok()) return status;
  if (const std::optional<Spot> spot = router.Snap(position)) return *spot;
  return absl::InvalidArgumentError("the agent's body fits nowhere near that position");
}

void Give(Agent& agent, Order order) {
  agent.order = std::move(order);
  agent.thwarted = false;
  Stimulate(agent, agent.order.state == AgentState::kIdle   ? Stimulus::kStopOrder
                   : agent.order.state == AgentState::kMove ? Stimulus::kMoveOrder
                                                            : Stimulus::kPatrolOrder);
}

absl::Status RefusalOf(const SlotOffer& offer) {
  if (offer.outcome == Outcome::kInvalid) return absl::InvalidArgumentError(offer.error);
  return absl::FailedPreconditionError(offer.outcome == Outcome::kNoRoom
                                           ? "there is no room at that place"
                                           : "there is no path to that place");
}

bool MayChangeBodies(const AgentCommand& command) {
  const auto& action = command.action;
  return holds_alternative<Spawn>(action) || holds_alternative<Remove>(action) ||
         holds_alternative<Change>(action) || holds_alternative<SetPosition>(action);
}

// `maker` is the agent that made the noise, or 0.
void Listen(Agent& agent, const Noise& noise, AgentId maker, const Hearing& hearing, Job& job) {
  const std::optional<double> distance = hearing.Heard(noise, agent.walker.position(), job);
  if (!distance || *distance > agent.traits.hearing_range) return;
  agent.Tell(EventKind::kHeard, noise.position, maker);
  if (!NextState(agent.state, Stimulus::kNoiseHeard, agent.order.state)) return;
  agent.quarry = {.last_seen = noise.position};
  Stimulate(agent, Stimulus::kNoiseHeard);
}

AgentState MovingState(bool engage) { return engage ? AgentState::kPatrol : AgentState::kMove; }

// The way of the group's middle member to the goal. Empty where there is no room to hold formation:
// on a graph, or over a link.
Polyline GuideOf(std::span<const Agent* const> group, Point goal, Job& job) {
  std::vector<Point> positions;
  for (const Agent* agent : group) positions.push_back(agent->walker.position());
  const Agent& middle = *group[MiddleMember(positions)];
  if (middle.walker.on_rails()) return {};
  Path path;
  middle.walker.router().Find({.start = middle.walker.position(), .goal = goal}, job, path);
  return path.links.empty() ? path.line : Polyline{};
}

}  // namespace

absl::Status Crowd::Apply(const AgentCommand& command, Job& job) {
  disturbed_ = true;
  if (MayChangeBodies(command)) listeners_.reset();
  return std::visit(
      [&]<typename Action>(const Action& action) {
        if constexpr (std::is_same_v<Action, Spawn> || std::is_same_v<Action, MoveGroup> ||
                      std::is_same_v<Action, MakeNoise>) {
          return Do(command.agent, action, job);
        } else {
          Agent* agent = table_.Find(command.agent);
          return agent == nullptr ? NoSuchAgent(command.agent) : Do(*agent, action, job);
        }
      },
      command.action);
}

void Crowd::Reorder(Agent& agent, Order order) {
  if (const Bookings::Pointer held = bookings_->Of(agent.id)) {
    // The game has had the slot's position as floats.
    const double slack = 10 * agent.walker.router().space().tolerance();
    if (order.points.size() != 1 || Distance3d(order.points.front(), held->position) > slack) {
      bookings_->Release(agent.id);
    }
  }
  Give(agent, std::move(order));
}

Order Crowd::OrderTo(const Booking& booking, AgentState state) const {
  Order order = {.state = state, .points = {booking.position}, .slot = booking.position};
  const World& world = movers_.navigator()->world();
  const Places::Pointer venue = world.places().Find(booking.place);
  if (world.kind() == WorldKind::kGraph && venue != nullptr) order.exit = venue->position();
  return order;
}

// An edit or the game may have moved the slot that the agent was sent to, or taken it away.
void Crowd::FollowBooking(Agent& agent) const {
  Order& order = agent.order;
  if (!order.slot) return;
  const Bookings::Pointer booking = bookings_->Of(agent.id);
  if (booking != nullptr && booking->position == *order.slot) return;
  const bool arrived = order.points.empty();
  const bool interrupted = agent.state != order.state;
  if (booking == nullptr && !arrived) agent.Tell(EventKind::kNoPath, *order.slot);
  order =
      booking == nullptr ? Order{} : OrderTo(*booking, arrived ? AgentState::kMove : order.state);
  if (!interrupted) Give(agent, order);
}

absl::Status Crowd::Do(AgentId id, const Spawn& spawn, Job& /*job*/) {
  if (id == 0) return absl::InvalidArgumentError("an agent needs an id other than 0");
  if (table_.Find(id) != nullptr) {
    return absl::AlreadyExistsError(absl::StrCat("agent ", id, " exists already"));
  }
  if (size() >= max_agents_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world has ", size(), " agents, the most that --max_agents allows"));
  }
  const absl::StatusOr<Traits> traits = Traits().With(spawn.traits, movers_);
  if (!traits.ok()) return traits.status();
  const absl::StatusOr<Spot> spot = SpotNear(*traits->mover->router, spawn.position);
  if (!spot.ok()) return spot.status();
  table_.indexes[id] = size();
  table_.agents.push_back({id, *traits, Walker(traits->mover->router, *spot)});
  Give(table_.agents.back(), {});
  // A slot that the game reserved under this id changes hands: it is the agent's now.
  if (const Bookings::Pointer held = bookings_->Of(id)) bookings_->Hold(*held);
  return absl::OkStatus();
}

absl::Status Crowd::Do(AgentId /*id*/, const MoveGroup& group, Job& job) {
  FormationQuery query = group.formation;
  query.with_paths = true;
  absl::flat_hash_set<AgentId> named;
  for (const AgentId id : group.agents) {
    const Agent* agent = table_.Find(id);
    if (agent == nullptr) return NoSuchAgent(id);
    if (!named.insert(id).second) {
      return absl::InvalidArgumentError(absl::StrCat("agent ", id, " is in the group twice"));
    }
    query.units.push_back({agent->walker.position(), agent->traits.mover->mover});
  }
  const Formation formation = AssignFormation(*movers_.navigator(), {}, query, job);
  if (!formation.error.empty()) return absl::InvalidArgumentError(formation.error);

  const uint64_t march = ++marches_begun_;
  std::vector<March::Recruit> recruits;
  std::vector<const Agent*> placed;
  double stage_length = 0;
  for (size_t i = 0; i < group.agents.size(); ++i) {
    Agent& agent = *table_.Find(group.agents[i]);
    const Placement& placement = formation.placements[i];
    if (placement.outcome != Outcome::kFound) {
      Reorder(agent, {});
      agent.Tell(EventKind::kNoPath, query.goal);
      continue;
    }
    Reorder(agent,
            {.state = MovingState(group.engage), .points = {placement.position}, .march = march});
    recruits.push_back({agent.id, placement.position, Itinerary(formation.paths[i]).length()});
    placed.push_back(&agent);
    stage_length = std::max(
        {stage_length, kStageSeconds * agent.traits.speed, kStageInRadii * agent.radius()});
  }
  if (stage_length > 0) {
    marches_.emplace_back(march, GuideOf(placed, query.goal, job), query.goal, recruits,
                          stage_length);
  }
  return absl::OkStatus();
}

absl::Status Crowd::Do(AgentId id, const MakeNoise& made, Job& job) {
  const Noise& noise = made.noise;
  if (absl::Status status = CheckNoise(noise); !status.ok()) return status;
  const Hearing hearing(*movers_.navigator());
  if (!listeners_) listeners_.emplace(table_.agents);
  const std::vector<uint32_t> near = listeners_->Near(noise.position, noise.loudness);
  job.ForEach(near.size(), [&](size_t begin, size_t end) {
    for (const uint32_t index : std::span(near).subspan(begin, end - begin)) {
      if (Agent& agent = table_.agents[index]; agent.id != id)
        Listen(agent, noise, id, hearing, job);
    }
  });
  return absl::OkStatus();
}

absl::Status Crowd::Do(Agent& agent, const Remove& /*remove*/, Job& /*job*/) {
  const AgentId id = agent.id;
  occupants_changed_ = occupants_changed_ || !agent.places.empty();
  Reorder(agent, {});
  table_.indexes[table_.agents.back().id] = table_.indexes[id];
  std::swap(agent, table_.agents.back());
  table_.agents.pop_back();
  table_.indexes.erase(id);
  return absl::OkStatus();
}

absl::Status Crowd::Do(Agent& agent, const Change& change, Job& job) {
  absl::StatusOr<Traits> traits = agent.traits.With(change.traits, movers_);
  if (!traits.ok()) return traits.status();
  if (traits->mover != agent.traits.mover) {
    const absl::StatusOr<Spot> spot = SpotNear(*traits->mover->router, agent.walker.position());
    if (!spot.ok()) return spot.status();
    agent.walker.Rebind(traits->mover->router, std::nullopt, job);
    // Its route may still be clear, but no longer the cheapest.
    agent.unplanned = agent.unplanned || agent.walker.travelling();
  }
  agent.traits = *std::move(traits);
  return absl::OkStatus();
}

absl::Status Crowd::Do(Agent& agent, const SetPosition& put, Job& /*job*/) {
  if (!IsFinite(put.position) || !agent.walker.PutOnRail(put.position)) {
    const absl::StatusOr<Spot> spot = SpotNear(agent.walker.router(), put.position);
    if (!spot.ok()) return spot.status();
    agent.walker.Put(*spot);
  }
  if (agent.state == AgentState::kIdle) Stimulate(agent, Stimulus::kStopOrder);
  return absl::OkStatus();
}

absl::Status Crowd::Do(Agent& agent, const Stop& /*stop*/, Job& /*job*/) {
  Give(agent, {});
  return absl::OkStatus();
}

absl::Status Crowd::Do(Agent& agent, const MoveTo& move, Job& job) {
  if (!move.place.empty() || !move.place_tag.empty()) {
    const SlotOffer offer = OfferSlot(
        *movers_.navigator(), *bookings_,
        {agent.id, agent.walker.position(), agent.traits.mover->mover, move.place, move.place_tag},
        job);
    if (offer.outcome != Outcome::kFound) return RefusalOf(offer);
    bookings_->Hold(offer.booking);
    followed_ = *bookings_;
    Give(agent, OrderTo(offer.booking, MovingState(move.engage)));
    return absl::OkStatus();
  }
  if (absl::Status status = CheckPoint(move.goal, "the goal"); !status.ok()) return status;
  Reorder(agent, {.state = MovingState(move.engage),
                  .points = {move.goal},
                  .allow_partial = move.allow_partial});
  return absl::OkStatus();
}

absl::Status Crowd::Do(Agent& agent, const Patrol& patrol, Job& /*job*/) {
  if (patrol.points.empty()) return absl::InvalidArgumentError("a patrol needs a point");
  for (const Point point : patrol.points) {
    if (absl::Status status = CheckPoint(point, "a point"); !status.ok()) return status;
  }
  Reorder(agent, {.state = AgentState::kPatrol, .points = patrol.points});
  return absl::OkStatus();
}

absl::Status Crowd::Do(Agent& agent, const Attack& attack, Job& /*job*/) {
  const Agent* target = table_.Find(attack.target);
  if (target == nullptr) return NoSuchAgent(attack.target);
  if (target == &agent) return absl::InvalidArgumentError("an agent cannot attack itself");
  agent.quarry = {.id = target->id,
                  .last_seen = target->walker.position(),
                  .ordered = true,
                  .in_sight = agent.traits.sight_range == 0};
  Stimulate(agent, Stimulus::kAttackOrder);
  return absl::OkStatus();
}

}  // namespace wend
