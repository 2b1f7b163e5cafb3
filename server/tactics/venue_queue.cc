#include "tactics/venue_queue.h"

#include <utility>

namespace wend {
namespace {

constexpr double kWidening = 4;
constexpr double kFirstReach = 1.0 / 64;  // As a share of the world's diagonal.

double DiagonalOf(const World& world) {
  const Box bounds = world.bounds();
  return Distance(bounds.min, bounds.max);
}

}  // namespace

double LeastCostBetween(const Router& router, Point from, Point to) {
  return router.network().cheap_links().empty() ? router.space().Estimate(from, to) : 0;
}

// On a graph a place's node may lie outside its bounds, and with cheap links distance says nothing.
VenueQueue::VenueQueue(const Router& router, const std::string& tag, Filter wanted, Point start)
    : router_(router),
      tag_(tag),
      wanted_(wanted),
      start_(start),
      next_reach_(router.world().kind() == WorldKind::kGraph ||
                          !router.network().cheap_links().empty()
                      ? kInfinity
                      : kFirstReach * DiagonalOf(router.world())) {}

const Venue* VenueQueue::Take(double limit) {
  while (queue_.empty() && covered_ < limit) Widen();
  if (queue_.empty() || queue_.top().least_cost >= limit) return nullptr;
  const Venue* venue = queue_.top().venue;
  queue_.pop();
  return venue;
}

void VenueQueue::Widen() {
  const double reach = std::exchange(next_reach_, next_reach_ * kWidening);
  const bool last = reach >= DiagonalOf(router_.world());
  const double before =
      std::exchange(covered_, last ? kInfinity : router_.space().LeastCostOf(reach));
  const auto add = [&](const Venue& venue) {
    const double least = LeastCostBetween(router_, start_, NearestPointOf(venue));
    if (least >= before && least < covered_ && wanted_(venue)) queue_.push({least, &venue});
  };
  const Places& places = router_.world().places();
  if (last) return places.ForEachTagged(tag_, add);
  places.ForEachTaggedNear(tag_, Box{start_, start_}.Grown(reach + router_.space().tolerance()),
                           add);
}

Point VenueQueue::NearestPointOf(const Venue& venue) const {
  const World& world = router_.world();
  if (world.kind() != WorldKind::kGraph) return venue.Bounds().Nearest(start_);
  return venue.NodeOn(world.ground_stamp(), [&] { return *world.CellCentre(venue.position()); });
}

}  // namespace wend
