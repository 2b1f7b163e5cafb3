// Villagers walk between named places, on routes that are stored and that edits renew.
#include <array>

#include "absl/strings/str_format.h"
#include "game.h"

namespace wend::example {
namespace {

constexpr std::array<std::pair<char, const char*>, 3> kPlaces = {
    {{'H', "home"}, {'M', "mill"}, {'W', "well"}}};

void WalkToTheMill(const Game& game, client::Tick tick, const std::string& when) {
  v1::PathQuery& query = *tick.request().add_paths();
  query.set_start_place("home");
  query.set_goal_place("mill");
  const client::TickResult result = game.Send(std::move(tick));
  absl::PrintF("%s, the miller's walk is %.1f.\n", when, result.path(0)->cost());
}

void Found(const Game& game) {
  client::Tick tick = game.NewTick();
  for (const auto& [letter, name] : kPlaces) {
    v1::Place& place = *tick.request().add_edits()->mutable_add_place();
    place.set_name(name);
    SetPoint(game[letter], place.mutable_position());
  }
  v1::RouteToStore& route = *tick.request().add_store_routes();
  route.set_start_place("home");
  route.set_goal_place("well");
  route.set_steps(true);
  game.Send(std::move(tick));
}

void PrintSignpost(const Game& game) {
  client::Tick tick = game.NewTick();
  v1::CostMatrixQuery& query = *tick.request().add_cost_matrices();
  for (const auto& [letter, name] : kPlaces) query.add_start_places(name);
  query.set_steps(true);
  const client::TickResult result = game.Send(std::move(tick));
  auto cost = result.response().cost_matrices(0).costs().begin();
  for (const auto& [letter, name] : kPlaces) {
    absl::PrintF("From the %s:", name);
    for (const auto& [other, goal] : kPlaces) absl::PrintF(" %s %.1f", goal, *cost++);
    absl::PrintF("\n");
  }
}

void Play(Game game) {
  game.Draw({"H...b...M", ".#######.", "W........"});
  Found(game);
  absl::PrintF("Routes stored ahead: %d.\n", game.Describe().stored_route_count());
  WalkToTheMill(game, game.NewTick(), "By the bridge");

  client::Tick tick = game.NewTick();
  const Position bridge = game['b'];
  tick.AddObstacle("cart", {bridge.x - .4F, bridge.y - .4F}, {bridge.x + .4F, bridge.y + .4F});
  WalkToTheMill(game, std::move(tick), "With a cart on it");

  tick = game.NewTick();
  tick.RemoveObstacle("cart");
  WalkToTheMill(game, std::move(tick), "With the cart gone");
  absl::PrintF("Routes stored now: %d.\n", game.Describe().stored_route_count());
  PrintSignpost(game);
}

}  // namespace
}  // namespace wend::example

int main(int argc, char** argv) { wend::example::Play(wend::example::Game(argc, argv, "village")); }
