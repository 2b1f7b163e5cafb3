// The dungeon keeper digs rooms, seen from the side. They wire themselves, and imps reserve beds.
#include "absl/strings/str_format.h"
#include "game.h"

namespace wend::example {
namespace {

// Rooms are measured in storeys of 2, and everyone walks on the floor.
v1::Room& Dig(client::Tick& tick, const std::string& name, Position min, Position max) {
  v1::Room& room = *tick.request().add_edits()->mutable_add_room();
  room.set_name(name);
  SetBox(min, max, room.mutable_box());
  room.set_floor_height(0);
  return room;
}

void DigStairs(client::Tick& tick, const std::string& name, Position min) {
  v1::Sides& open = *Dig(tick, name, min, {min.x + 2, min.y + 2}).mutable_open();
  open.set_left(true);
  open.set_right(true);
  open.set_down(true);
  open.set_up(true);
}

void DigLair(client::Tick& tick, const std::string& name, Position min, uint32_t beds) {
  v1::Room& lair = Dig(tick, name, min, {min.x + 4, min.y + 2});
  lair.add_tags("bed");
  lair.mutable_slots()->set_capacity(beds);
}

// Sends the tick, with each of `imps` asking from the gate for the nearest free bed.
void SendToBed(const Game& game, client::Tick tick, const std::vector<uint64_t>& imps) {
  for (const uint64_t imp : imps) {
    v1::SlotQuery& query = *tick.request().add_reservations();
    query.set_unit(imp);
    SetPoint({2, 0}, query.mutable_start());
    query.set_tag("bed");
  }
  const client::TickResult result = game.Send(std::move(tick));
  for (const v1::SlotChange& change : result.response().slot_changes()) {
    absl::PrintF("Imp %d's bed in the %s is %s.\n", change.slot().unit(), change.slot().place(),
                 change.lost() ? "lost" : "moved");
  }
  for (int i = 0; i < result.response().reservations_size(); ++i) {
    const v1::SlotAnswer& answer = result.response().reservations(i);
    if (answer.outcome() == v1::OUTCOME_FOUND) {
      absl::PrintF("Imp %d walks %g to the %s, to the bed at %s.\n", imps[i], answer.path().cost(),
                   answer.slot().place(), Text(ToPosition(answer.slot().position())));
    } else {
      absl::PrintF("Imp %d is told %s.\n", imps[i], v1::Outcome_Name(answer.outcome()));
    }
  }
}

void Play(const Game& game) {
  v1::CreateWorldRequest rock;
  rock.mutable_graph();
  game.Create(rock);

  absl::PrintF("The keeper digs a gate, a tall hall, a den with two beds, and a crypt below.\n");
  client::Tick tick = game.NewTick();
  Dig(tick, "gate", {0, 0}, {4, 2});
  Dig(tick, "hall", {4, 0}, {10, 6});
  DigLair(tick, "den", {10, 0}, 2);
  DigLair(tick, "crypt", {0, -2}, 1);
  SendToBed(game, std::move(tick), {1, 2, 3});

  absl::PrintF("A stairwell joins the crypt.\n");
  tick = game.NewTick();
  DigStairs(tick, "stair head", {-2, 0});
  DigStairs(tick, "stair foot", {-2, -2});
  SendToBed(game, std::move(tick), {3, 4});

  absl::PrintF("Imp 1 gets up.\n");
  tick = game.NewTick();
  tick.request().add_releases(1);
  SendToBed(game, std::move(tick), {4});

  absl::PrintF("The crypt caves in.\n");
  tick = game.NewTick();
  tick.request().add_edits()->set_remove_place("crypt");
  SendToBed(game, std::move(tick), {});
}

}  // namespace
}  // namespace wend::example

int main(int argc, char** argv) { wend::example::Play(wend::example::Game(argc, argv, "dungeon")); }
