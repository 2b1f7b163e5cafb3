// A board of bridge tiles that players turn, while a runner heads for the farthest tile.
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "game.h"

namespace wend::example {
namespace {

// The open sides of each tile, by row from y = 0: left, right, down and up.
constexpr std::array<std::array<const char*, 4>, 2> kBoard = {
    {{"r", "lru", "lr", "l"}, {"u", "dr", "du", "l"}}};

// Laying a tile where there is one turns it.
void Lay(client::Tick& tick, int column, int row, const char* sides) {
  v1::Room& tile = *tick.request().add_edits()->mutable_add_room();
  tile.set_name(absl::StrCat(column, ",", row));
  const auto x = static_cast<float>(column);
  const auto y = static_cast<float>(row);
  SetBox({x - .5F, y - .5F}, {x + .5F, y + .5F}, tile.mutable_box());
  tile.mutable_open()->set_left(absl::StrContains(sides, 'l'));
  tile.mutable_open()->set_right(absl::StrContains(sides, 'r'));
  tile.mutable_open()->set_down(absl::StrContains(sides, 'd'));
  tile.mutable_open()->set_up(absl::StrContains(sides, 'u'));
}

// Sends the tick, and takes one step towards the tile that is then the farthest.
Position Run(const Game& game, client::Tick tick, Position runner) {
  SetPoint(runner, tick.request().add_farthest()->mutable_start());
  const client::TickResult result = game.Send(std::move(tick));
  const client::PathView path = result.View(result.response().farthest(0));
  const Position next = path[path.size() > 1 ? 1 : 0];
  absl::PrintF("The farthest tile is %s, %g away. The runner steps to %s.\n",
               Text(path[path.size() - 1]), path->cost(), Text(next));
  return next;
}

void Play(const Game& game) {
  v1::CreateWorldRequest water;
  water.mutable_graph();
  game.Create(water);
  client::Tick tick = game.NewTick();
  for (int row = 0; row < std::ssize(kBoard); ++row) {
    for (int column = 0; column < std::ssize(kBoard[row]); ++column)
      Lay(tick, column, row, kBoard[row][column]);
  }
  Position runner = Run(game, std::move(tick), {0, 0});

  absl::PrintF("A player turns (2, 1), which opens the upper row.\n");
  tick = game.NewTick();
  Lay(tick, 2, 1, "lr");
  runner = Run(game, std::move(tick), runner);

  absl::PrintF("The other turns it back.\n");
  tick = game.NewTick();
  Lay(tick, 2, 1, "du");
  Run(game, std::move(tick), runner);
}

}  // namespace
}  // namespace wend::example

int main(int argc, char** argv) { wend::example::Play(wend::example::Game(argc, argv, "bridge")); }
