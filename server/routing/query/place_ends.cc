#include "routing/query/place_ends.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "routing/query/walk_out.h"

namespace wend {

absl::StatusOr<Places::Pointer> FindPlace(const World& world, const std::string& name) {
  if (Places::Pointer venue = world.places().Find(name)) return venue;
  return absl::InvalidArgumentError(
      absl::StrCat("the world has no place \"", absl::Utf8SafeCEscape(name), "\""));
}

std::optional<Spot> EntranceOf(const Router& router, const Venue& venue) {
  const World& world = router.world();
  // Another node would be another place.
  if (world.kind() == WorldKind::kGraph)
    return router.space().Stand(*world.CellCentre(venue.position()));
  double reach = router.SnapDistance();
  if (const std::optional<Zone>& region = venue.place().region) {
    const Box bounds = region->Bounds();
    reach = std::max(reach, Distance(bounds.min, bounds.max) / 2);
  }
  return router.Snap(venue.position(), reach);
}

absl::StatusOr<Point> PointOfPlace(const Router& router, const std::string& name) {
  const absl::StatusOr<Places::Pointer> venue = FindPlace(router.world(), name);
  if (!venue.ok()) return venue.status();
  const std::optional<Spot> entrance = EntranceOf(router, **venue);
  return entrance ? entrance->point : (*venue)->position();
}

absl::StatusOr<PathQuery> WithPlacesAsPoints(const Router& router, PathQuery query) {
  for (const auto& [name, point] :
       {std::pair(&query.start_place, &query.start), std::pair(&query.goal_place, &query.goal)}) {
    if (name->empty()) continue;
    const absl::StatusOr<Point> entrance = PointOfPlace(router, std::exchange(*name, {}));
    if (!entrance.ok()) return entrance.status();
    *point = *entrance;
    if (query.held_route && point == &query.goal) query.goals = {*entrance};
  }
  return query;
}

std::optional<Spot> StartOf(const Router& router, Point point) {
  Job job;
  const WalksOut walks = FindWalksOut(router, point, router.SnapDistance(), job);
  return walks.ways.empty() ? router.Snap(point) : walks.ways.front().outside;
}

}  // namespace wend
