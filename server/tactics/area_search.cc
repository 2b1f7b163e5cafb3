#include "tactics/area_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "routing/query/place_ends.h"
#include "routing/query/query_check.h"
#include "tactics/grid_flood.h"
#include "tactics/network_flood.h"

namespace wend {
namespace {

absl::Status CheckAreaQuery(const AreaQuery& query, const World& world) {
  if (std::isnan(query.budget) || query.budget < 0) {
    return absl::InvalidArgumentError("the budget must be a number from 0 up");
  }
  if (!std::ranges::all_of(query.others, IsFinite)) {
    return absl::InvalidArgumentError(
        "a goal or a threat has a coordinate that is not a finite number");
  }
  return CheckQuery({.start = query.start, .snap_distance = query.snap_distance}, world);
}

}  // namespace

AreaSearch::AreaSearch(const Router& router, const AreaQuery& query, Direction direction, Job& job)
    : query_(query), job_(job) {
  const bool out = direction == Direction::kOut;
  const absl::Status status = CheckAreaQuery(query, router.world());
  absl::StatusOr<RestrictedView> view =
      status.ok() ? RestrictedView::Create(router, query.restrictions,
                                           out ? std::optional(query.start) : std::nullopt)
                  : status;
  if (!view.ok()) {
    error_ = std::string(view.status().message());
    return;
  }
  view_.emplace(*std::move(view));
  origins_ = out ? SnapAll(view_->walking(), {&query.start, 1}, query.snap_distance)
                 : SnapAll(view_->stopping(), query.others, query.snap_distance);
  if (out && origins_.empty() && !query.snap_distance) {
    if (const std::optional<Spot> outside = StartOf(view_->walking(), query.start))
      origins_ = {*outside};
  }
  if (origins_.empty()) {
    outcome_ = out ? Outcome::kStartBlocked : Outcome::kGoalBlocked;
    return;
  }
  start_moved_ = out && !view_->walking().space().Stand(query.start);
  outcome_ = Outcome::kFound;
  flood_ = FloodFrom(view_->walking(), origins_, direction, {query.budget});
}

std::unique_ptr<Flood> AreaSearch::FloodFrom(const Router& router, std::span<const Spot> origins,
                                             Direction direction, FloodLimit limit) {
  limit.budget *= 1 + kCostRounding;  // It came as a float.
  if (router.world().kind() != WorldKind::kGrid) {
    return std::make_unique<NetworkFlood>(router.network(), origins, direction, limit, job_);
  }
  absl::StatusOr<std::unique_ptr<GridFlood>> flood =
      GridFlood::Create(router.network(), origins, direction, limit, job_);
  if (flood.ok()) return *std::move(flood);
  outcome_ = Outcome::kInvalid;
  error_ = std::string(flood.status().message());
  return nullptr;
}

Path AreaSearch::PathTo(const Spot& spot) const {
  std::vector<NodeId> nodes = flood_->NodesBack(spot);
  std::ranges::reverse(nodes);
  Path path = {
      .outcome = Outcome::kFound, .start_moved = start_moved_, .source = Source::kSearched};
  const Router& router = view_->walking();
  router.network().Draw(start(), nodes, spot, {router.body().kind, query_.every_cell}, path);
  return path;
}

std::vector<Spot> SnapAll(const Router& router, std::span<const Point> points,
                          std::optional<double> snap_distance) {
  std::vector<Spot> spots;
  for (const Point point : points) {
    if (const std::optional<Spot> spot = router.Snap(point, snap_distance)) spots.push_back(*spot);
  }
  return spots;
}

}  // namespace wend
