// A guard watches and listens for a thief, and then walks his round as an agent.
#include <utility>

#include "absl/strings/str_format.h"
#include "game.h"

namespace wend::example {
namespace {

v1::Obstacle& Cover(client::Tick& tick, const std::string& id, Position cell) {
  return tick.AddObstacle(id, {cell.x - .5F, cell.y - .5F}, {cell.x + .5F, cell.y + .5F});
}

// Sends the tick, and says whether the guard, who faces east, then sees the thief.
void Look(const Game& game, client::Tick tick, char thief, const std::string& where) {
  v1::SightQuery& query = *tick.request().add_sights();
  SetPoint(game['G'], query.mutable_eye());
  SetPoint(game[thief], query.mutable_target());
  SetPoint({1, 0}, query.mutable_facing());
  query.set_range(10);
  const bool visible = game.Send(std::move(tick)).response().sights(0).visible();
  absl::PrintF("The guard %s the thief %s.\n", visible ? "sees" : "does not see", where);
}

void Listen(const Game& game, float loudness, const std::string& what) {
  client::Tick tick = game.NewTick();
  v1::NoiseQuery& noise = *tick.request().add_noises();
  SetPoint(game['V'], noise.mutable_position());
  noise.set_loudness(loudness);
  SetPoint(game['G'], noise.add_listeners());
  noise.set_with_paths(true);
  const client::TickResult result = game.Send(std::move(tick));
  const auto& hearers = result.response().noises(0).hearers();
  if (hearers.empty()) {
    absl::PrintF("The guard does not hear %s.\n", what);
  } else {
    absl::PrintF("The guard hears %s from %.1f away, and has %.1f to walk.\n", what,
                 hearers[0].distance(), hearers[0].path().cost());
  }
}

constexpr uint64_t kGuard = 1;
constexpr uint64_t kThief = 2;

v1::AgentCommand& Command(client::Tick& tick, uint64_t agent) {
  v1::AgentCommand& command = *tick.request().add_commands();
  command.set_agent(agent);
  return command;
}

// Sends the tick, and steps on until the guard has an event of that kind, telling what he does.
void Until(const Game& game, client::Tick tick, v1::AgentEventKind awaited, v1::AgentState& state) {
  constexpr int kPatience = 600;  // In ticks.
  for (int i = 0; i < kPatience; ++i, tick = game.NewTick()) {
    tick.request().set_step_seconds(0.1F);
    const client::TickResult result = game.Send(std::move(tick));
    bool done = false;
    for (const v1::AgentEvent& event : result.response().events()) {
      if (event.agent() != kGuard) continue;
      absl::PrintF("  %s at %s\n", v1::AgentEventKind_Name(event.kind()),
                   Text(ToPosition(event.position())));
      done = done || event.kind() == awaited;
    }
    const v1::AgentState now = result.response().agents().states(0);
    if (std::exchange(state, now) != now) absl::PrintF("  %s\n", v1::AgentState_Name(now));
    if (done) return;
  }
}

void WalkTheRound(const Game& game) {
  v1::AgentState state = v1::AGENT_STATE_IDLE;
  absl::PrintF("The smoke clears, and the guard walks his round.\n");
  client::Tick tick = game.NewTick();
  tick.RemoveObstacle("smoke");
  tick.RemoveObstacle("grille");
  v1::Spawn& guard = *Command(tick, kGuard).mutable_spawn();
  SetPoint(game['G'], guard.mutable_position());
  guard.set_sight_range(10);
  guard.set_hearing_range(20);
  v1::Patrol& round = *Command(tick, kGuard).mutable_patrol();
  for (const char point : {'f', 'B'}) SetPoint(game[point], round.add_points());
  Until(game, std::move(tick), v1::AGENT_EVENT_KIND_ARRIVED, state);

  absl::PrintF("Another vase breaks. He searches, and goes back to his round.\n");
  tick = game.NewTick();
  v1::MakeNoise& noise = *Command(tick, kThief).mutable_make_noise();
  SetPoint(game['V'], noise.mutable_position());
  noise.set_loudness(12);
  Until(game, std::move(tick), v1::AGENT_EVENT_KIND_ARRIVED, state);
  Until(game, game.NewTick(), v1::AGENT_EVENT_KIND_ARRIVED, state);

  absl::PrintF("The thief steps into the gallery.\n");
  tick = game.NewTick();
  v1::Spawn& thief = *Command(tick, kThief).mutable_spawn();
  SetPoint(game['T'], thief.mutable_position());
  thief.set_team(1);
  thief.set_speed(0);
  Until(game, std::move(tick), v1::AGENT_EVENT_KIND_IN_ATTACK_RANGE, state);
}

void Play(Game game) {
  game.Draw({"B.G....f.T", "#####.####", "..V......."});
  Look(game, game.NewTick(), 'T', "down the gallery");
  Look(game, game.NewTick(), 'B', "behind his back");
  Look(game, game.NewTick(), 'V', "in the vault");

  client::Tick tick = game.NewTick();
  Cover(tick, "grille", game['f']).set_see_through(true);
  Look(game, std::move(tick), 'T', "through a grille");

  tick = game.NewTick();
  Cover(tick, "smoke", game['f']).set_walkable(true);
  Look(game, std::move(tick), 'T', "through smoke");

  Listen(game, 4, "a footstep behind the wall");
  Listen(game, 8, "a vase break");
  WalkTheRound(game);
}

}  // namespace
}  // namespace wend::example

int main(int argc, char** argv) { wend::example::Play(wend::example::Game(argc, argv, "mansion")); }
