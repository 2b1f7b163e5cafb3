#include "tactics/reservation.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "routing/query/place_ends.h"
#include "routing/solver.h"
#include "tactics/slot_finder.h"
#include "tactics/venue_queue.h"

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
    std::vector<Choice> choices;
    AddChoices(venue, 1, choices);
    return choices.empty() ? Refusal() : Offer(choices.front());
  }

  // Places are tried in growing batches, nearest first, until the rest are too far to win.
  SlotOffer Tagged(const std::string& tag, Job& job) {
    VenueQueue venues(router_, tag, start_.point);
    Solver solver(router_, job);
    for (size_t batch = 4; job.Continue(); batch *= 4) {
      std::vector<Choice> choices;
      while (choices.size() < batch) {
        const Venue* venue = venues.Take(best_cost_);
        if (venue == nullptr) break;
        AddChoices(*venue, HasOneWayIn(*venue) ? 1 : kMostSlots, choices);
      }
      if (choices.empty()) break;
      TryChoices(std::move(choices), solver);
    }
    return best_cost_ < kInfinity ? Offer(best_) : Refusal();
  }

 private:
  struct Choice {
    const Venue* venue = nullptr;
    SlotFinder::Slot slot = {};
    double least_cost = 0;
  };

  // All slots on a graph are reached by one node, and those round a point stand in for the point.
  bool HasOneWayIn(const Venue& venue) const {
    return router_.world().kind() == WorldKind::kGraph ||
           (!venue.place().region && venue.place().slots.empty());
  }

  // A place may have thousands of slots, so these too are tried in growing batches.
  void TryChoices(std::vector<Choice> choices, Solver& solver) {
    std::ranges::stable_sort(choices, {}, &Choice::least_cost);
    size_t next = 0;
    const auto may_win = [&] {
      return next < choices.size() && choices[next].least_cost < best_cost_;
    };
    for (size_t batch = 1; may_win(); batch *= 4) {
      const size_t first = next;
      std::vector<Spot> spots;
      while (spots.size() < batch && may_win()) spots.push_back(choices[next++].slot.spot);
      Route route;
      solver.Solve(start_, spots, route, best_cost_);
      if (route.cost >= best_cost_) continue;
      best_cost_ = route.cost;
      best_ = choices[first + route.goal];
    }
  }

  // Adds the slot that the unit holds there, or else the best free ones: `most` at most, and no
  // more than the place has room for, since the rest are spares.
  void AddChoices(const Venue& venue, size_t most, std::vector<Choice>& choices) {
    const bool holds = held_ != nullptr && held_->place == venue.name();
    const size_t others = bookings_.At(venue.name()).size() - (holds ? 1 : 0);
    if (!holds && others >= venue.capacity()) return;
    const SlotFinder finder(router_, venue);
    const auto add = [&](uint32_t number) {
      const std::optional<SlotFinder::Slot> slot = finder.FitFrom(start_, number);
      if (slot)
        choices.push_back(
            {&venue, *slot, LeastCostBetween(router_, start_.point, slot->spot.point)});
      return slot.has_value();
    };
    if ((holds && add(held_->slot)) || others >= venue.capacity()) return;
    most = std::min(most, venue.capacity() - others);
    size_t added = 0;
    finder.ForEachUnheld(bookings_,
                         [&](uint32_t number) { return !add(number) || ++added < most; });
    if (added == 0 && finder.entrance() && !router_.Connected(start_, *finder.entrance()))
      room_out_of_reach_ = true;
  }

  SlotOffer Offer(const Choice& choice) const {
    return {Outcome::kFound,
            {request_.unit.value_or(0), choice.venue->name(), choice.slot.number,
             choice.slot.position, request_.mover}};
  }

  SlotOffer Refusal() const { return {room_out_of_reach_ ? Outcome::kNoPath : Outcome::kNoRoom}; }

  const Router& router_;
  const Bookings& bookings_;
  const SlotRequest& request_;
  Spot start_;
  Bookings::Pointer held_;
  bool room_out_of_reach_ = false;
  Choice best_;
  double best_cost_ = kInfinity;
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
