// A guard watches and listens for a thief.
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
}

}  // namespace
}  // namespace wend::example

int main(int argc, char** argv) { wend::example::Play(wend::example::Game(argc, argv, "mansion")); }
