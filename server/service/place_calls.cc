#include "service/place_calls.h"

#include <algorithm>
#include <functional>
#include <set>

#include "routing/query/finder.h"
#include "routing/query/place_ends.h"
#include "service/paths.h"
#include "service/slots.h"
#include "tactics/reservation.h"
#include "tactics/slot_finder.h"

namespace wend {
namespace {

SlotOffer Offer(const v1::SlotQuery& query, const MoverReader& movers, const Snapshot& snapshot,
                const Bookings& bookings, Job& job) {
  absl::StatusOr<Mover> mover = movers.For(query);
  if (!mover.ok()) return {.error = std::string(mover.status().message())};
  if (!query.has_start()) return {.error = "the query has no start"};
  SlotRequest request = {.start = Axes(snapshot.world()).Read(query.start()),
                         .mover = *std::move(mover),
                         .place = query.place(),
                         .tag = query.tag()};
  if (query.has_unit()) request.unit = query.unit();
  return OfferSlot(*snapshot.navigator, bookings, request, job);
}

void WriteOffer(const SlotOffer& offer, const Axes& axes, v1::SlotAnswer& answer) {
  answer.set_outcome(OutcomeMessage(offer.outcome));
  answer.set_error(offer.error);
  if (offer.outcome == Outcome::kFound) WriteSlot(offer.booking, axes, *answer.mutable_slot());
}

// A retry after a restart has no receipt, so it is told what the unit holds now.
SlotOffer HeldAlready(const v1::SlotQuery& query, const Snapshot& snapshot) {
  const Bookings::Pointer held = snapshot.bookings.Of(query.unit());
  const Places::Pointer venue =
      held != nullptr ? snapshot.world().places().Find(held->place) : nullptr;
  if (venue != nullptr &&
      (venue->name() == query.place() || std::ranges::contains(venue->place().tags, query.tag()))) {
    return {Outcome::kFound, *held};
  }
  return {Outcome::kNoRoom};
}

absl::Status AddPathToSlot(Inquiry& inquiry, const v1::SlotQuery& query, v1::SlotAnswer& answer) {
  if (answer.outcome() == v1::OUTCOME_UNSPECIFIED)
    WriteOffer(HeldAlready(query, inquiry.snapshot), inquiry.axes, answer);
  if (answer.outcome() != v1::OUTCOME_FOUND) return absl::OkStatus();
  const auto router = inquiry.RouterFor(query, KindOf(query));
  if (!router.ok()) return router.status();
  Path path;
  FindPathToSlot(**router, KindOf(query), inquiry.axes.Read(query.start()),
                 ReadSlot(answer.slot(), inquiry.axes), inquiry.job, path);
  WritePath(path, inquiry, *answer.mutable_path());
  return absl::OkStatus();
}

absl::Status AnswerNearestPlace(Inquiry& inquiry, const v1::SlotQuery& query,
                                v1::SlotAnswer& answer) {
  const Snapshot& snapshot = inquiry.snapshot;
  WriteOffer(Offer(query, inquiry.movers, snapshot, snapshot.bookings, inquiry.job), inquiry.axes,
             answer);
  return AddPathToSlot(inquiry, query, answer);
}

absl::Status StoreRoute(Inquiry& inquiry, const v1::RouteToStore& pair, v1::Path& answer) {
  if (pair.start_place().empty() || pair.goal_place().empty()) {
    return absl::InvalidArgumentError("a stored route needs a start_place and a goal_place");
  }
  const auto router = inquiry.RouterFor(pair, KindOf(pair));
  if (!router.ok()) return router.status();
  Path path;
  Finder(**router, inquiry.job, inquiry.snapshot.navigator->route_store())
      .Find({.start_place = pair.start_place(), .goal_place = pair.goal_place()}, path);
  path.line = {};
  path.links = {};
  WritePath(path, inquiry, answer);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<const Venue*>> PlacesAskedFor(const v1::PlaceQuery& query,
                                                         const World& world) {
  std::vector<const Venue*> venues;
  const auto add = [&venues](const Venue& venue) { venues.push_back(&venue); };
  if (query.has_place()) {
    const absl::StatusOr<Places::Pointer> venue = FindPlace(world, query.place());
    if (!venue.ok()) return venue.status();
    add(**venue);
  } else if (query.has_tag()) {
    world.places().ForEachTagged(query.tag(), add);
  } else {
    world.places().ForEach(add);
  }
  std::ranges::sort(venues, {}, &Venue::name);
  return venues;
}

absl::Status ReportPlaces(Inquiry& inquiry, const v1::PlaceQuery& query, v1::PlaceReports& answer) {
  const Snapshot& snapshot = inquiry.snapshot;
  const absl::StatusOr<std::vector<const Venue*>> venues = PlacesAskedFor(query, snapshot.world());
  if (!venues.ok()) return venues.status();
  const auto router = snapshot.navigator->RouterFor(inquiry.movers.common(), PathKind::kSmooth);
  if (!router.ok()) return router.status();
  absl::flat_hash_map<const Venue*, std::set<uint64_t>> inside;
  for (const v1::UnitPosition& unit : query.units()) {
    const Point position = inquiry.axes.Read(unit.position());
    if (!unit.has_position() || !IsFinite(position))
      return absl::InvalidArgumentError("a unit has no finite position");
    snapshot.world().places().ForEachHolding(
        position, [&](const Venue& venue) { inside[&venue].insert(unit.unit()); });
  }
  for (const Venue* venue : *venues) {
    if (!inquiry.job.Continue()) break;
    v1::PlaceReport& report = *answer.add_places();
    report.set_name(venue->name());
    inquiry.axes.Write(venue->position(), *report.mutable_position());
    report.mutable_tags()->Add(venue->place().tags.begin(), venue->place().tags.end());
    report.set_room(SlotFinder(**router, *venue).CountFree(snapshot.bookings));
    for (const auto& held : snapshot.bookings.At(venue->name()))
      WriteSlot(*held, inquiry.axes, *report.add_holders());
    if (snapshot.occupants != nullptr && snapshot.occupants->contains(venue->name())) {
      const std::vector<uint64_t>& agents = snapshot.occupants->at(venue->name());
      inside[venue].insert(agents.begin(), agents.end());
    }
    report.mutable_inside()->Add(inside[venue].begin(), inside[venue].end());
  }
  inquiry.Fits(answer.ByteSizeLong());
  return absl::OkStatus();
}

}  // namespace

void AddBookingStage(const v1::TickRequest& request, const MoverReader& movers,
                     v1::TickResponse& response, Tick& tick) {
  if (request.edits().empty() && request.releases().empty() && request.reservations().empty())
    return;
  tick.book = [&](const Snapshot& snapshot, std::span<const SlotChange> changes, Bookings& bookings,
                  Job& job) {
    const Axes axes(snapshot.world());
    for (const SlotChange& change : changes) {
      v1::SlotChange& message = *response.add_slot_changes();
      WriteSlot(change.booking, axes, *message.mutable_slot());
      message.set_lost(change.lost);
    }
    for (const uint64_t unit : request.releases()) bookings.Release(unit);
    for (const v1::SlotQuery& query : request.reservations()) {
      job.Continue();
      const SlotOffer offer = query.has_unit() ? Offer(query, movers, snapshot, bookings, job)
                                               : SlotOffer{.error = "a reservation needs a unit"};
      if (offer.outcome == Outcome::kFound) bookings.Hold(offer.booking);
      WriteOffer(offer, axes, *response.add_reservations());
    }
    return response.SerializeAsString();  // It holds nothing else yet.
  };
}

void AnswerPlaces(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response) {
  const auto with = [&inquiry](auto answer_one) {
    return std::bind_front(answer_one, std::ref(inquiry));
  };
  inquiry.AnswerEach(request.reservations(), *response.mutable_reservations(), with(AddPathToSlot));
  inquiry.AnswerEach(request.nearest_places(), *response.mutable_nearest_places(),
                     with(AnswerNearestPlace));
  inquiry.AnswerEach(request.store_routes(), *response.mutable_store_routes(), with(StoreRoute));
  inquiry.AnswerEach(request.places(), *response.mutable_places(), with(ReportPlaces));
}

}  // namespace wend
