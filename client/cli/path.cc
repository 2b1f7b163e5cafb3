#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/canvas.h"
#include "cli/commands.h"
#include "cli/text.h"

namespace wend::cli {
namespace {

absl::Status DrawPath(const Client& client, const v1::World& world, const v1::PathQuery& query,
                      const client::PathView& path) {
  const Position start = client::ToPosition(query.start());
  const Position goal = client::ToPosition(query.goal());
  std::vector<Position> subjects = path.positions();
  subjects.insert(subjects.end(), {start, goal});
  absl::StatusOr<Canvas> canvas = Canvas::Fetch(client, world, subjects);
  if (!canvas.ok()) return canvas.status();
  canvas->Trace(path);
  for (const Position turn : path.positions()) canvas->Mark(turn, 'o');
  canvas->Mark(path.size() > 0 ? path[0] : start, 'S');
  canvas->Mark(path.found() ? path[path.size() - 1] : goal, 'G');
  canvas->Print();
  return absl::OkStatus();
}

void DescribePath(const client::PathView& path, uint32_t dimensions, Seconds round_trip) {
  absl::PrintF("%s: cost %.3f, %d points, round trip %s\n", OutcomeText(path->outcome()),
               path->cost(), path.size(), TimeText(round_trip));
  if (path->start_moved()) absl::PrintF("The start moved to where the body fits.\n");
  if (path->goal_moved()) absl::PrintF("The goal moved to where the body fits.\n");
  for (const v1::LinkTaken& link : path->links()) {
    absl::PrintF("It takes the link \"%s\" at point %d.\n", absl::Utf8SafeCEscape(link.id()),
                 link.point_index());
  }
  absl::PrintF("%s\n", absl::StrJoin(path.positions(), " ", [&](std::string* out, Position p) {
                 *out += PositionText(p, dimensions);
               }));
}

absl::Status WhyNoPath(const client::PathView& path) {
  switch (path->outcome()) {
    case v1::OUTCOME_FOUND:
    case v1::OUTCOME_PARTIAL:
      return absl::OkStatus();
    case v1::OUTCOME_INVALID:
      return absl::InvalidArgumentError(path->error());
    case v1::OUTCOME_START_BLOCKED:
    case v1::OUTCOME_GOAL_BLOCKED:
      return absl::NotFoundError(OutcomeText(path->outcome()) +
                                 ": the body fits nowhere near it; --snap looks farther");
    default:
      return absl::NotFoundError(OutcomeText(path->outcome()) +
                                 ": --partial goes as near as possible");
  }
}

}  // namespace

absl::Status ShowPath(const Client& client, const PathArgs& args) {
  const absl::StatusOr<v1::World> world = client.GetWorld(args.world);
  if (!world.ok()) return world.status();
  client::Tick tick(args.world);
  *(args.smooth ? tick.request().add_smooth_paths() : tick.request().add_paths()) = args.query;
  const Clock::time_point began = Clock::now();
  const absl::StatusOr<client::TickResult> result = client.Send(std::move(tick));
  const Seconds round_trip = Clock::now() - began;
  if (!result.ok()) return result.status();

  const client::PathView path = args.smooth ? result->smooth_path(0) : result->path(0);
  if (args.json) {
    PrintJson(path.message());
  } else if (path->outcome() != v1::OUTCOME_INVALID) {
    if (absl::Status drawn = DrawPath(client, *world, args.query, path); !drawn.ok()) return drawn;
    if (path.size() > 0) DescribePath(path, world->dimensions(), round_trip);
  }
  return WhyNoPath(path);
}

}  // namespace wend::cli
