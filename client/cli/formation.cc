#include "absl/strings/str_format.h"
#include "cli/canvas.h"
#include "cli/commands.h"
#include "cli/text.h"

namespace wend::cli {
namespace {

// A unit is a small letter, and its slot the same letter as a capital.
char UnitLetter(int unit) { return static_cast<char>('a' + unit % 26); }
char SlotLetter(int unit) { return static_cast<char>('A' + unit % 26); }

absl::Status DrawFormation(const Client& client, const v1::World& world,
                           const v1::FormationQuery& query, const client::TickResult& result) {
  const auto& placements = result.formation(0).placements();
  std::vector<std::pair<Position, char>> letters;
  for (int unit = 0; unit < placements.size(); ++unit) {
    letters.emplace_back(client::ToPosition(query.units(unit).position()), UnitLetter(unit));
    if (placements[unit].outcome() != v1::OUTCOME_FOUND) continue;
    letters.emplace_back(client::ToPosition(placements[unit].position()), SlotLetter(unit));
  }
  std::vector<Position> subjects = {client::ToPosition(query.goal())};
  for (const auto& [position, letter] : letters) subjects.push_back(position);
  for (const v1::Placement& placement : placements) {
    for (const Position turn : result.View(placement.path()).positions()) subjects.push_back(turn);
  }
  absl::StatusOr<Canvas> canvas = Canvas::Fetch(client, world, subjects);
  if (!canvas.ok()) return canvas.status();
  for (const v1::Placement& placement : placements) canvas->Trace(result.View(placement.path()));
  for (const auto& [position, letter] : letters) canvas->Mark(position, letter);
  canvas->Print();
  return absl::OkStatus();
}

std::string PlacementText(const v1::Placement& placement, uint32_t dimensions) {
  if (placement.outcome() == v1::OUTCOME_INVALID) return placement.error();
  if (placement.outcome() != v1::OUTCOME_FOUND) return OutcomeText(placement.outcome());
  std::string text = PositionText(client::ToPosition(placement.position()), dimensions);
  if (placement.has_path()) absl::StrAppendFormat(&text, ", cost %.3f", placement.path().cost());
  return placement.moved() ? text + ", moved to fit the ground" : text;
}

}  // namespace

absl::Status ShowFormation(const Client& client, const FormationArgs& args) {
  const absl::StatusOr<v1::World> world = client.GetWorld(args.world);
  if (!world.ok()) return world.status();
  client::Tick tick(args.world);
  tick.mover() = args.mover;
  *tick.request().add_formations() = args.query;
  const Clock::time_point began = Clock::now();
  const absl::StatusOr<client::TickResult> result = client.Send(std::move(tick));
  const Seconds round_trip = Clock::now() - began;
  if (!result.ok()) return result.status();
  const v1::Formation& formation = result->formation(0);
  if (!formation.error().empty()) return absl::InvalidArgumentError(formation.error());
  if (args.json) {
    PrintJson(formation);
    return absl::OkStatus();
  }

  if (absl::Status drawn = DrawFormation(client, *world, args.query, *result); !drawn.ok()) {
    return drawn;
  }
  for (int unit = 0; unit < formation.placements_size(); ++unit) {
    const Position from = client::ToPosition(args.query.units(unit).position());
    absl::PrintF("%c %s -> %c %s\n", UnitLetter(unit), PositionText(from, world->dimensions()),
                 SlotLetter(unit), PlacementText(formation.placements(unit), world->dimensions()));
  }
  absl::PrintF("round trip %s\n", TimeText(round_trip));
  return absl::OkStatus();
}

}  // namespace wend::cli
