#include "tactics/reservation.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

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
    AddChoices(venue, 1);
    return choices_.empty() ? Refusal() : Offer(choices_.front());
  }

  // Places are tried in growing batches, nearest first, until the rest are too far to win.
  SlotOffer Tagged(const std::string& tag, Job& job) {
    const auto has_room = [this](const Venue& venue) { return Holds(venue) || RoomAt(venue) > 0; };
    VenueQueue venues(router_, tag, has_room, start_.point);
    Solver solver(router_, job);
    for (size_t batch = 4; job.Continue(); batch *= 4) {
      while (choices_.size() < batch) {
        const Venue* venue = venues.Take(best_cost_);
        if (venue == nullptr) break;
        AddChoices(*venue, HasOneWayIn(*venue) ? 1 : kMostSlots);
      }
      if (choices_.empty()) break;
      TryChoices(solver);
    }
    return best_cost_ < kInfinity ? Offer(best_) : Refusal();
  }

 private:
  struct Choice {
    double least_cost = 0;
    uint32_t finder = 0;
    uint32_t slot = 0;

    bool operator>(const Choice& other) const {
      return std::tie(least_cost, finder, slot) >
             std::tie(other.least_cost, other.finder, other.slot);
    }
  };

  bool on_graph() const { return router_.world().kind() == WorldKind::kGraph; }

  bool Holds(const Venue& venue) const { return held_ != nullptr && held_->place == venue.name(); }

  size_t OthersAt(const Venue& venue) const {
    return bookings_.At(venue.name()).size() - (Holds(venue) ? 1 : 0);
  }

  size_t RoomAt(const Venue& venue) const {
    const size_t capacity = venue.capacity();
    return capacity - std::min(OthersAt(venue), capacity);
  }

  // All slots on a graph are reached by one node, and those round a point stand in for the point.
  bool HasOneWayIn(const Venue& venue) const {
    return on_graph() || (!venue.place().region && venue.place().slots.empty());
  }

  // Adds the slot that the unit holds there, or else the best free ones: `most` at most, and no
  // more than the place has room for, since the rest are spares.
  void AddChoices(const Venue& venue, size_t most) {
    const SlotFinder& finder = finders_.emplace_back(router_, venue);
    if (Holds(venue) && finder.FitFrom(start_, held_->slot)) return AddChoice(held_->slot);
    size_t wanted = std::min(most, RoomAt(venue));
    if (wanted == 0) return;
    if (finder.entrance() && !router_.Connected(start_, *finder.entrance()))
      room_out_of_reach_ = true;
    // Where every free slot is a choice, one need not be fitted until its turn comes.
    const bool all = most > 1 && wanted + OthersAt(venue) >= venue.slots().size();
    finder.ForEachUnheld(bookings_, [&](uint32_t slot) {
      if (!all && !finder.FitFrom(start_, slot)) return true;
      AddChoice(slot);
      return --wanted > 0;
    });
  }

  // Of the latest finder's place.
  void AddChoice(uint32_t slot) {
    const SlotFinder& finder = finders_.back();
    const Point end = on_graph() ? finder.entrance()->point : finder.venue().slots()[slot];
    choices_.push_back({LeastCostBetween(router_, start_.point, end),
                        static_cast<uint32_t>(finders_.size() - 1), slot});
  }

  // A place may have thousands of slots, so these too are tried in growing batches.
  void TryChoices(Solver& solver) {
    const auto may_win = [this] {
      return !choices_.empty() && choices_.front().least_cost < best_cost_;
    };
    std::ranges::make_heap(choices_, std::greater());
    for (size_t batch = 1; may_win(); batch *= 4) {
      std::vector<Choice> tried;
      std::vector<Spot> spots;
      for (; spots.size() < batch && may_win(); choices_.pop_back()) {
        std::ranges::pop_heap(choices_, std::greater());
        if (const auto slot =
                finders_[choices_.back().finder].FitFrom(start_, choices_.back().slot)) {
          tried.push_back(choices_.back());
          spots.push_back(slot->spot);
        }
      }
      Route route;
      if (!spots.empty()) solver.Solve(start_, spots, route, best_cost_);
      if (route.cost >= best_cost_) continue;
      best_cost_ = route.cost;
      best_ = tried[route.goal];
    }
    choices_.clear();
  }

  SlotOffer Offer(const Choice& choice) const {
    const SlotFinder& finder = finders_[choice.finder];
    return {Outcome::kFound,
            {request_.unit.value_or(0), finder.venue().name(), choice.slot,
             finder.Fit(choice.slot)->position, request_.mover}};
  }

  SlotOffer Refusal() const { return {room_out_of_reach_ ? Outcome::kNoPath : Outcome::kNoRoom}; }

  const Router& router_;
  const Bookings& bookings_;
  const SlotRequest& request_;
  Spot start_;
  Bookings::Pointer held_;
  std::deque<SlotFinder> finders_;
  std::vector<Choice> choices_;  // Yet to be tried.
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
