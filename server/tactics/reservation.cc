#include "tactics/reservation.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "routing/place_ends.h"
#include "routing/solver.h"
#include "tactics/slot_finder.h"

namespace wend {
namespace {

// Gathers the slots that places can offer one unit, and picks the cheapest to walk to.
class SlotSearch {
 public:
  SlotSearch(const Router& router, const Bookings& bookings, const SlotRequest& request,
             const Spot& start)
      : router_(router),
        bookings_(bookings),
        request_(request),
        start_(start),
        held_(request.unit ? bookings.Of(*request.unit) : nullptr) {}

  SlotOffer At(const Venue& venue) {
    if (const std::optional<SlotFinder::Slot> slot = SlotAt(venue)) return Offer(venue, *slot);
    return Refusal();
  }

  // Places are tried in growing batches, nearest first, until the rest are too far to win.
  SlotOffer Tagged(const std::string& tag, Job& job) {
    std::vector<std::pair<double, const Venue*>> venues = ByLeastCost(tag);
    Solver solver(router_, job);
    SlotOffer best;
    double best_cost = kInfinity;
    for (size_t next = 0, batch = 4; next < venues.size() && venues[next].first < best_cost;
         batch *= 4) {
      std::vector<SlotOffer> offers;
      std::vector<Spot> spots;
      for (; next < venues.size() && spots.size() < batch && venues[next].first < best_cost;
           ++next) {
        const std::optional<SlotFinder::Slot> slot = SlotAt(*venues[next].second);
        if (!slot) continue;
        offers.push_back(Offer(*venues[next].second, *slot));
        spots.push_back(slot->spot);
      }
      Route route;
      if (!spots.empty()) solver.Solve(start_, spots, route, best_cost);
      if (route.cost >= best_cost) continue;
      best_cost = route.cost;
      best = std::move(offers[route.goal]);
    }
    return best_cost < kInfinity ? best : Refusal();
  }

 private:
  bool Holds(const Venue& venue) const { return held_ != nullptr && held_->place == venue.name(); }

  std::vector<std::pair<double, const Venue*>> ByLeastCost(const std::string& tag) {
    // On a graph a place's node may lie outside its bounds.
    const bool bounded = router_.network().cheap_links().empty();
    const bool graph = router_.world().kind() == WorldKind::kGraph;
    std::vector<std::pair<double, const Venue*>> venues;
    router_.world().places().ForEachTagged(tag, [&](const Venue& venue) {
      const Point nearest = graph ? *router_.world().CellCentre(venue.position())
                                  : venue.Bounds().Nearest(start_.point);
      venues.emplace_back(bounded ? router_.space().Estimate(start_.point, nearest) : 0, &venue);
    });
    std::ranges::sort(
        venues, {}, [](const auto& venue) { return std::tie(venue.first, venue.second->name()); });
    return venues;
  }

  std::optional<SlotFinder::Slot> SlotAt(const Venue& venue) {
    const SlotFinder finder(router_, venue);
    if (Holds(venue)) {
      std::optional<SlotFinder::Slot> own = finder.Fit(held_->slot);
      if (own && router_.Connected(start_, own->spot)) return own;
    }
    std::optional<SlotFinder::Slot> slot;
    if (Holds(venue)) {
      Bookings without = bookings_;
      without.Release(held_->unit);
      slot = finder.FindFree(without, start_);
    } else {
      slot = finder.FindFree(bookings_, start_);
    }
    const bool out_of_reach = finder.entrance() && !router_.Connected(start_, *finder.entrance());
    const bool full = bookings_.At(venue.name()).size() >= venue.capacity();
    if (!slot && out_of_reach && !full) room_out_of_reach_ = true;
    return slot;
  }

  SlotOffer Offer(const Venue& venue, const SlotFinder::Slot& slot) const {
    return {Outcome::kFound,
            {request_.unit.value_or(0), venue.name(), slot.number, slot.position, request_.mover}};
  }

  SlotOffer Refusal() const { return {room_out_of_reach_ ? Outcome::kNoPath : Outcome::kNoRoom}; }

  const Router& router_;
  const Bookings& bookings_;
  const SlotRequest& request_;
  Spot start_;
  Bookings::Pointer held_;
  bool room_out_of_reach_ = false;
};

absl::Status CheckSlotRequest(const SlotRequest& request, const World& world) {
  if (!IsFinite(request.start)) {
    return absl::InvalidArgumentError("the start has a coordinate that is not a finite number");
  }
  if (request.place.empty() == request.tag.empty()) {
    return absl::InvalidArgumentError("give exactly one of place and tag");
  }
  return request.place.empty() ? absl::OkStatus() : FindPlace(world, request.place).status();
}

}  // namespace

SlotOffer OfferSlot(const Navigator& navigator, const Bookings& bookings,
                    const SlotRequest& request, Job& job) {
  const absl::StatusOr<std::shared_ptr<const Router>> router =
      navigator.RouterFor(request.mover, PathKind::kSmooth);
  absl::Status status = CheckSlotRequest(request, navigator.world());
  status.Update(router.status());
  if (!status.ok()) return {.error = std::string(status.message())};
  const std::optional<Spot> start = StartOf(**router, request.start);
  if (!start) return {Outcome::kStartBlocked};
  SlotSearch search(**router, bookings, request, *start);
  if (request.place.empty()) return search.Tagged(request.tag, job);
  return search.At(*navigator.world().places().Find(request.place));
}

void FindPathToSlot(const Router& router, PathKind kind, Point start, const Booking& booking,
                    Job& job, Path& path) {
  const Places::Pointer venue = router.world().places().Find(booking.place);
  const bool graph = router.world().kind() == WorldKind::kGraph && venue != nullptr;
  router.Find({.start = start, .goal = graph ? venue->position() : booking.position, .kind = kind},
              job, path);
  if (!graph || path.outcome != Outcome::kFound) return;
  path.goal_moved = false;
  const double last_leg = Distance3d(path.line.points.back(), booking.position);
  if (last_leg <= router.space().tolerance()) return;
  path.cost += last_leg;
  path.line.Append(booking.position, path.cost);
}

}  // namespace wend
