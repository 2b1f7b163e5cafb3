#include "agents/behaviour.h"

#include <optional>
#include <utility>

#include "agents/chase.h"

namespace wend {
namespace {

constexpr double kSecondsToReturn = 0.3;  // After stepping aside.
constexpr double kSecondsToGiveUpPost = 20;
constexpr double kWaypointInRadii = 6;  // How near a point that it only passes is near enough.

void Rest(Agent& agent) {
  agent.walker.Halt();
  agent.unplanned = false;
  agent.headway = {};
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
  MindEnemies(agent, lookout, seconds);
  while (agent.unplanned || agent.walker.lost()) PlanRoute(agent, job);
}

}  // namespace wend
