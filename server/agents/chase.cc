#include "agents/chase.h"

#include <algorithm>
#include <optional>

#include "agents/behaviour.h"

namespace wend {
namespace {

constexpr double kTargetDrift = 0.1;  // Of the distance to it, before a chase is planned again.
// An attack holds until the target is out of range by this much of its travel, so that one that
// walks away is not caught and lost at every step.
constexpr double kSecondsOfGrace = 0.5;

// How far apart the centres may be for an attack. The slack is for bodies that keep a little apart.
double AttackReach(const Agent& agent, const Agent& target) {
  const double touching = agent.radius() + target.radius();
  return touching + std::max(agent.traits.attack_range, touching / 4) +
         agent.walker.router().space().tolerance();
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
  const Agent* target = lookout.table().Find(quarry.id);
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

}  // namespace

void MindEnemies(Agent& agent, const Lookout& lookout, double seconds) {
  WatchForEnemies(agent, lookout);
  if (agent.state == AgentState::kChase) Reconsider(agent, lookout);
  if (agent.engaged()) WatchQuarry(agent, lookout, seconds);
}

}  // namespace wend
