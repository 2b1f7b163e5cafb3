#include "agents/locomotion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "agents/place_watch.h"

namespace wend {
namespace {

constexpr double kProgressSeconds = 0.15;  // It makes progress by what it would walk in this time.
constexpr double kSecondsToInsist = 0.8;
constexpr double kInsistingSeconds = 1.2;
constexpr double kSecondsToWedge = 2;
constexpr double kSecondsOfTurn = 8;
// Getting past another takes several steps, however long they are, so none counts for more.
constexpr double kLongestSetback = 0.25;

// The most that the agent can go at now, if it is to stop in time.
double TopSpeed(const Agent& agent, double seconds) {
  const Traits& traits = agent.traits;
  if (agent.state == AgentState::kAttack) return 0;
  if (traits.acceleration == 0) return traits.speed;
  const double gain = traits.acceleration * seconds;
  double top = std::min(traits.speed, Distance3d({}, agent.velocity) + gain);
  if (agent.walker.moving() && IsFinite(agent.claim)) {
    // The speed from which losing `gain` each step covers just what is left.
    const double braking = gain * gain / 4 + 2 * traits.acceleration * agent.walker.remaining();
    top = std::min(top, std::max(std::sqrt(braking) - gain / 2, gain / 2));
  }
  return top;
}

void CountHeadway(Agent& agent, double speed, double seconds) {
  Headway& headway = agent.headway;
  const double remaining = agent.walker.remaining();
  headway.insisting -= seconds;
  if (!agent.walker.moving()) {
    headway.stall = headway.overall = {};
    return;
  }
  if (headway.yielding.active()) headway.stall = {};
  headway.stall.Count(remaining, speed * kProgressSeconds, seconds);
  headway.overall.Count(remaining, speed * kProgressSeconds, std::min(seconds, kLongestSetback));
  if (headway.overall.seconds == 0) headway.blocked = false;
  if (headway.stall.seconds > kSecondsToInsist) headway.insisting = kInsistingSeconds;
  // If going first gets it nowhere, the other may be in a dead end, and should have its turn.
  if (headway.stall.seconds > kSecondsOfTurn) {
    headway.stall = {};
    headway.turn = kNoTurn;
  }
}

}  // namespace

Disc Intend(Agent& agent, uint32_t index, double clock, double seconds) {
  Headway& headway = agent.headway;
  Disc disc = {.position = agent.walker.position(),
               .radius = agent.radius(),
               .height = agent.traits.height,
               .speed = TopSpeed(agent, seconds),
               .velocity = agent.velocity,
               .claim = agent.claim,
               .agent = index};
  if (agent.walker.moving()) {
    if (headway.turn == kNoTurn) headway.turn = TurnOf(clock, agent.destination - disc.position);
    disc.turn = headway.turn;
    const Point heading = agent.walker.heading();
    const double distance = Length(heading);
    disc.way_left = agent.walker.remaining();
    if (distance > 0) disc.pace = std::min({disc.speed, agent.pace, disc.way_left / seconds});
    if (disc.pace > 0) disc.heading = heading * (1 / distance);
    disc.push = {headway.insisting > 0 ? disc.heading : Point{}, RankOf(headway.turn, index)};
    disc.wedged = headway.stall.seconds > kSecondsToWedge;
    if (agent.state == AgentState::kChase) {
      disc.way_left -= agent.traits.attack_range + 3 * agent.radius();
    }
  }
  if (headway.yielding.active()) {
    disc.push = headway.yielding;
    disc.wedged = false;
  }
  return disc;
}

void TakeStep(Agent& agent, const Disc& disc, Steering& steering, double seconds) {
  Walker& walker = agent.walker;
  Headway& headway = agent.headway;
  const Point before = walker.position();
  const double speed = std::min(disc.speed, agent.pace);
  const auto on_link = [&](const std::string& id, Point end) {
    agent.Tell(EventKind::kTakingLink, end, 0, id);
  };
  // A stride within its own body is too short to pass over a place.
  const auto on_walk = [&](Point from, Point to) {
    if (speed * seconds <= disc.radius) return;
    const Places& places = walker.router().world().places();
    if (!places.empty()) NoticePlacesAlong(agent, places, from, to);
  };
  if (steering.alone || walker.at_link()) {
    walker.Glide(speed * seconds, on_link, on_walk);
  } else {
    walker.Shuffle(steering.velocity * seconds, headway.insisting > 0, steering.leeway);
    on_walk(before, walker.position());
    headway.displaced = headway.displaced || (!walker.travelling() && walker.position() != before);
  }
  agent.velocity = (walker.position() - before) * (1 / seconds);
  // Over a link it may cover any distance, but it does not come out running faster for that.
  if (const double fast = Length(agent.velocity); fast > 1.01 * disc.speed) {
    agent.velocity = agent.velocity * (disc.speed / fast);
  }

  headway.yielding = steering.yielding;
  headway.turn = std::min(headway.turn, steering.turn);
  if (steering.contested) headway.insisting = kInsistingSeconds;
  // One that has only just come up to the settled crowd tries for a while to get round it.
  if (steering.crowded_out && !std::exchange(headway.met_rival, true)) headway.overall = {};
  headway.crowded_out = steering.crowded_out;
  headway.calm = steering.velocity == Point{} ? headway.calm + seconds : 0;
  CountHeadway(agent, speed, seconds);
}

}  // namespace wend
