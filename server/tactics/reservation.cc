#include "tactics/reservation.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "routing/query/place_ends.h"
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
    std::vector<Choice> choices;
    AddChoices(venue, 1, choices);
    return choices.empty() ? Refusal() : Offer(choices.front());
  }

  // Places are tried in growing batches, nearest first, until the rest are too far to win.
  SlotOffer Tagged(const std::string& tag, Job& job) {
    VenueQueue venues = ByLeastCost(tag);
    const auto may_win = [&] { return !venues.empty() && venues.top().least_cost < best_cost_; };
    Solver solver(router_, job);
    for (size_t batch = 4; may_win(); batch *= 4) {
      std::vector<Choice> choices;
      for (; choices.size() < batch && may_win(); venues.pop()) {
        const Venue& venue = *venues.top().venue;
        AddChoices(venue, HasOneWayIn(venue) ? 1 : kMostSlots, choices);
      }
      TryChoices(std::move(choices), solver);
    }
    return best_cost_ < kInfinity ? Offer(best_) : Refusal();
  }

 private:
  struct Choice {
    const Venue* venue = nullptr;
    SlotFinder::Slot slot = {};
  };

  struct Prospect {
    double least_cost;
    const Venue* venue;

    bool operator>(const Prospect& other) const {
      return std::tie(least_cost, venue->name()) > std::tie(other.least_cost, other.venue->name());
    }
  };
  using VenueQueue = std::priority_queue<Prospect, std::vector<Prospect>, std::greater<>>;

  // All slots on a graph are reached by one node, and those round a point stand in for the point.
  bool HasOneWayIn(const Venue& venue) const {
    return router_.world().kind() == WorldKind::kGraph ||
           (!venue.place().region && venue.place().slots.empty());
  }

  double LeastCostTo(Point point) const {
    return router_.network().cheap_links().empty() ? router_.space().Estimate(start_.point, point)
                                                   : 0;
  }

  // A place may have thousands of slots, so these too are tried in growing batches.
  void TryChoices(std::vector<Choice> choices, Solver& solver) {
    const auto least = [this](const Choice& choice) { return LeastCostTo(choice.slot.spot.point); };
    std::ranges::stable_sort(choices, {}, least);
    for (size_t next = 0, batch = 1; next < choices.size() && least(choices[next]) < best_cost_;
         batch *= 4) {
      const size_t first = next;
      std::vector<Spot> spots;
      for (; next < choices.size() && spots.size() < batch && least(choices[next]) < best_cost_;
           ++next) {
        spots.push_back(choices[next].slot.spot);
      }
      Route route;
      solver.Solve(start_, spots, route, best_cost_);
      if (route.cost >= best_cost_) continue;
      best_cost_ = route.cost;
      best_ = choices[first + route.goal];
    }
  }

  Point NodeOf(const Venue& venue) const {
    const World& world = router_.world();
    return venue.NodeOn(world.ground_stamp(), [&] { return *world.CellCentre(venue.position()); });
  }

  VenueQueue ByLeastCost(const std::string& tag) {
    const World& world = router_.world();
    // On a graph a place's node may lie outside its bounds.
    const bool graph = world.kind() == WorldKind::kGraph;
    std::vector<Prospect> venues;
    world.places().ForEachTagged(tag, [&](const Venue& venue) {
      const Point nearest = graph ? NodeOf(venue) : venue.Bounds().Nearest(start_.point);
      venues.push_back({LeastCostTo(nearest), &venue});
    });
    return VenueQueue({}, std::move(venues));
  }

  // Adds the slot that the unit holds there, or else the best free ones: `most` at most, and no
  // more than the place has room for, since the rest are spares.
  void AddChoices(const Venue& venue, size_t most, std::vector<Choice>& choices) {
    const bool holds = held_ != nullptr && held_->place == venue.name();
    const std::span<const Bookings::Pointer> holders = bookings_.At(venue.name());
    const size_t others = holders.size() - (holds ? 1 : 0);
    if (!holds && others >= venue.capacity()) return;
    const SlotFinder finder(router_, venue);
    const auto add = [&](uint32_t number) {
      const std::optional<SlotFinder::Slot> slot = finder.Fit(number);
      if (!slot || !router_.Connected(start_, slot->spot)) return false;
      choices.push_back({&venue, *slot});
      return true;
    };
    if ((holds && add(held_->slot)) || others >= venue.capacity()) return;
    most = std::min(most, venue.capacity() - others);
    size_t added = 0;
    for (uint32_t number = 0; number < venue.slots().size() && added < most; ++number) {
      if (!std::ranges::binary_search(holders, number, {}, &Booking::slot) && add(number)) ++added;
    }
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
