#include "agents/behaviour.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace wend {
namespace {

constexpr double kSecondsToSettle = 0.6;  // Of no progress, beside its goal.
constexpr double kSecondsToBlocked = 5;
constexpr double kSecondsToReturn = 0.3;  // After stepping aside.
constexpr double kSecondsToGiveUpPost = 20;
constexpr double kWaypointInRadii = 6;  // How near a point that it only passes is near enough.
constexpr double kTargetDrift = 0.1;    // Of the distance to it, before a chase is planned again.
// An attack holds until the target is out of range by this much of its travel, so that one that
// walks away is not caught and lost at every step.
constexpr double kSecondsOfGrace = 0.5;

// How far apart the centres may be for an attack. The slack is for bodies that keep a little apart.
double AttackReach(const Agent& agent, const Agent& target) {
  const double touching = agent.radius() + target.radius();
  return touching + std::max(agent.traits.attack_range, touching / 4) +
         agent.walker.router().space().tolerance();
}

void Rest(Agent& agent) {
  agent.walker.Halt();
  agent.unplanned = false;
  agent.headway = {};
}

void Pursue(Agent& agent, const Agent& target) {
  agent.quarry = {.id = target.id, .last_seen = target.walker.position(), .in_sight = true};
  agent.Tell(EventKind::kSpotted, agent.quarry.last_seen, target.id);
}

bool CanGetAt(const Agent& agent, const Agent& target) {
  const double reach = AttackReach(agent, target);
  if (Distance3d(agent.walker.position(), target.walker.position()) <= reach) return true;
  if (agent.traits.speed == 0) return false;
  const Router& router = agent.walker.router();
  const std::optional<Spot> beside = router.Snap(target.walker.spot().point, reach);
  return beside && router.Connected(agent.walker.spot(), *beside);
}

// One that has had to give up a chase starts no other that is as hopeless.
const Agent* PickEnemy(const Agent& agent, const Lookout& lookout) {
  return lookout.NearestEnemy(
      agent, [&](const Agent& enemy) { return !agent.thwarted || CanGetAt(agent, enemy); });
}

void WatchForEnemies(Agent& agent, const Lookout& lookout) {
  if (agent.traits.sight_range == 0) return;
  if (!NextState(agent.state, Stimulus::kEnemySeen, agent.order.state)) return;
  if (const Agent* enemy = PickEnemy(agent, lookout)) {
    Pursue(agent, *enemy);
    Stimulate(agent, Stimulus::kEnemySeen);
  }
}

// One that cannot get at the enemy that it picked turns to a nearer one.
void Reconsider(Agent& agent, const Lookout& lookout) {
  if (agent.quarry.ordered || agent.headway.overall.seconds < kSecondsToSettle) return;
  const Agent* enemy = PickEnemy(agent, lookout);
  if (enemy == nullptr || enemy->id == agent.quarry.id) return;
  Pursue(agent, *enemy);
  SetOff(agent, agent.quarry.last_seen);
}

// The distance within which an attack begins, or goes on. A chaser aims at where its target was a
// step ago, and on an edge may pass it within a step, so it can be sure to come no nearer than
// that.
double AttackLimit(const Agent& agent, const Agent& target, double seconds) {
  const double reach = AttackReach(agent, target);
  const double fleeing = Distance3d({}, target.velocity);
  if (agent.state == AgentState::kAttack) {
    return std::max(reach, agent.quarry.struck_from) + fleeing * kSecondsOfGrace;
  }
  const double passing =
      agent.walker.on_rails() ? Distance3d(agent.velocity, target.velocity) / 2 : 0;
  return std::max(reach, 1.01 * std::max(fleeing, passing) * seconds);
}

// Ends a chase in which the agent can get no nearer. Returns whether it did.
bool GiveUpChase(Agent& agent, double seconds) {
  const bool rooted = agent.traits.speed == 0;
  if (rooted || agent.walker.at_end()) agent.waited += seconds;
  if (agent.waited > kSecondsToBlocked) {
    if (!agent.headway.blocked) agent.Tell(EventKind::kBlocked, agent.walker.position());
    agent.thwarted = true;
  } else if (agent.quarry.in_sight || !(rooted || agent.headway.blocked)) {
    return false;
  }
  return Stimulate(agent, Stimulus::kTrailEnded);
}

void WatchQuarry(Agent& agent, const Lookout& lookout, double seconds) {
  Quarry& quarry = agent.quarry;
  const Agent* target = lookout.roll().Find(quarry.id);
  if (target == nullptr || (!quarry.ordered && target->traits.team == agent.traits.team)) {
    Stimulate(agent, Stimulus::kTargetRemoved);
    return;
  }
  const Point position = target->walker.position();
  const double distance = Distance3d(agent.walker.position(), position);
  const double limit = AttackLimit(agent, *target, seconds);
  const bool visible =
      distance <= std::max(limit, agent.traits.sight_range) && lookout.Sees(agent, *target);
  // An agent that has no eyes of its own goes by what the game knows.
  const bool known = visible || agent.traits.sight_range == 0;
  if (known) {
    quarry.last_seen = position;
    quarry.exit = target->walker.exit();
  }
  if (known != quarry.in_sight) {
    agent.Tell(known ? EventKind::kSpotted : EventKind::kLost, quarry.last_seen, quarry.id);
  }
  quarry.in_sight = known;
  if (visible && distance <= limit) {
    if (!Stimulate(agent, Stimulus::kInRange)) return;
    quarry.struck_from = distance;
    agent.Tell(EventKind::kInAttackRange, position, quarry.id);
    return;
  }
  Stimulate(agent, Stimulus::kOutOfRange);
  if (GiveUpChase(agent, seconds)) return;
  const Point aim = known ? target->walker.MeetingPoint(agent.walker) : quarry.last_seen;
  const double drift = Distance3d(aim, agent.destination);
  if (drift > std::max(kTargetDrift * distance, AttackReach(agent, *target) / 2))
    SetOff(agent, aim);
}

// Where an agent that stops now is to return to, if it is ever made to step aside.
Point PostOnArrival(const Agent& agent) {
  const bool just_short = !agent.headway.crowded_out && agent.walker.remaining() > 0;
  return just_short ? agent.destination : agent.walker.position();
}

// Goes on to the order's next point, if it has one that might be reached.
void PassPoint(Agent& agent) {
  Order& order = agent.order;
  if (order.points.size() > 1 && order.passed_over < order.points.size()) {
    order.next = (order.next + 1) % order.points.size();
    agent.headway.turn = kNoTurn;
    SetOff(agent, order.points[order.next]);
    return;
  }
  const bool arrived = order.passed_over == 0;
  const Point goal = agent.destination;
  const Point post = PostOnArrival(agent);
  order = arrived ? Order{.slot = order.slot} : Order{.forfeit = order.slot.has_value()};
  Stimulate(agent, Stimulus::kOrderEnded);
  if (!arrived) return;
  agent.claim = goal;
  agent.destination = post;
}

// A patrol that leads only to where the agent stands runs out of points, as one with no path does.
void ReachPoint(Agent& agent) {
  Order& order = agent.order;
  if (agent.walker.at_end() && order.reached == agent.walker.position()) {
    ++order.passed_over;
  } else {
    agent.Tell(EventKind::kArrived, agent.destination);
    order.passed_over = 0;
    order.reached = agent.walker.position();
  }
  PassPoint(agent);
}

void Arrive(Agent& agent) {
  switch (agent.state) {
    case AgentState::kMove:
    case AgentState::kPatrol:
      if (!agent.order.staged) ReachPoint(agent);
      return;
    case AgentState::kChase:
      // One that sees a target that it cannot reach waits as near as it can get, for a while.
      if (!agent.quarry.in_sight) Stimulate(agent, Stimulus::kTrailEnded);
      return;
    case AgentState::kInvestigate:
      agent.Tell(EventKind::kArrived, agent.destination);
      return Rest(agent);
    default:
      agent.destination = PostOnArrival(agent);
      return Rest(agent);
  }
}

void FindNoPath(Agent& agent) {
  if (agent.state == AgentState::kIdle) return Rest(agent);
  agent.Tell(EventKind::kNoPath, agent.destination);
  if (agent.state == AgentState::kChase) agent.thwarted = true;
  if (Stimulate(agent, Stimulus::kSearchEnded) || Stimulate(agent, Stimulus::kTrailEnded)) return;
  ++agent.order.passed_over;
  PassPoint(agent);
}

void PlanRoute(Agent& agent, Job& job) {
  const bool on_order = agent.state == agent.order.state;
  const bool exact = on_order && !agent.order.allow_partial;
  const std::optional<Point> exit = on_order ? agent.order.exit : agent.quarry.exit;
  const double before = agent.walker.remaining();
  agent.unplanned = false;
  if (!agent.walker.Plan(agent.destination, exit, !exact || agent.order.staged, job)) {
    return FindNoPath(agent);
  }
  // A new route is not progress, nor is it a setback.
  agent.headway.stall.mark += agent.walker.remaining() - before;
  agent.headway.overall.mark += agent.walker.remaining() - before;
}

// Whether it has come as near as others will let it.
bool NearEnough(const Agent& agent) {
  if (agent.headway.overall.seconds < kSecondsToSettle || agent.walker.on_rails()) return false;
  const bool passing = !IsFinite(agent.claim) || agent.state == AgentState::kInvestigate;
  return agent.headway.crowded_out ||
         agent.walker.remaining() <= agent.radius() * (passing ? kWaypointInRadii : 0.5);
}

void WatchHeadway(Agent& agent) {
  Headway& headway = agent.headway;
  if (agent.state == AgentState::kIdle) {
    if (headway.overall.seconds > kSecondsToGiveUpPost) Rest(agent);
  } else if (headway.overall.seconds > kSecondsToBlocked && !headway.blocked) {
    headway.blocked = true;
    agent.unplanned = true;
    agent.Tell(EventKind::kBlocked, agent.walker.position());
  }
}

void Linger(Agent& agent, double seconds) {
  if (agent.state == AgentState::kInvestigate) {
    agent.waited += seconds;
    if (agent.waited >= agent.traits.search_seconds) Stimulate(agent, Stimulus::kSearchEnded);
  } else if (agent.state == AgentState::kIdle && agent.headway.calm >= kSecondsToReturn) {
    agent.unplanned = std::exchange(agent.headway.displaced, false) &&
                      Distance(agent.walker.position(), agent.destination) > agent.radius() / 4;
  }
}

}  // namespace

bool Stimulate(Agent& agent, Stimulus stimulus) {
  const std::optional<AgentState> next = NextState(agent.state, stimulus, agent.order.state);
  if (!next) return false;
  agent.state = *next;
  agent.waited = 0;
  agent.pace = kInfinity;
  Rest(agent);
  switch (agent.state) {
    case AgentState::kIdle:
    case AgentState::kAttack:
      agent.claim = agent.destination = agent.walker.spot().point;
      break;
    case AgentState::kMove:
    case AgentState::kPatrol:
      SetOff(agent, agent.order.points[agent.order.next]);
      break;
    case AgentState::kInvestigate:
    case AgentState::kChase:
      SetOff(agent, agent.quarry.last_seen);
      break;
  }
  return true;
}

void SetOff(Agent& agent, Point destination) {
  const bool on_order = agent.state == agent.order.state;
  const bool stays = on_order ? agent.order.points.size() == 1 && !agent.order.staged
                              : agent.state == AgentState::kInvestigate;
  agent.destination = destination;
  agent.claim = stays ? destination : kNowhere;
  agent.unplanned = true;
}

void Think(Agent& agent, const Lookout& lookout, double seconds, Job& job) {
  if (!agent.walker.travelling() && !agent.unplanned) Linger(agent, seconds);
  if (agent.walker.travelling() && !agent.unplanned) {
    const bool there = agent.walker.at_end() && !agent.walker.lost();
    there || NearEnough(agent) ? Arrive(agent) : WatchHeadway(agent);
  }
  WatchForEnemies(agent, lookout);
  if (agent.state == AgentState::kChase) Reconsider(agent, lookout);
  if (agent.engaged()) WatchQuarry(agent, lookout, seconds);
  while (agent.unplanned || agent.walker.lost()) PlanRoute(agent, job);
}

}  // namespace wend
