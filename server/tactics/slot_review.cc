#include "tactics/slot_review.h"

#include <algorithm>
#include <map>
#include <string>
#include <variant>

#include "tactics/slot_finder.h"

namespace wend {
namespace {

// The places with holders that `edits` can have affected, and whether they define each anew.
std::map<std::string, bool> PlacesTouched(std::span<const Edit> edits, const World& world,
                                          const Bookings& bookings) {
  std::map<std::string, bool> names;
  const auto add = [&](const std::string& name, bool redefined) {
    if (!bookings.At(name).empty()) names[name] |= redefined;
  };
  const auto add_near = [&](const Zone& zone) {
    const double reach = bookings.widest() + 4 * world.default_radius();
    world.places().ForEachNear(zone.Bounds().Grown(reach),
                               [&](const Venue& venue) { add(venue.name(), false); });
  };
  for (const Edit& edit : edits) {
    if (const auto* paint = std::get_if<Paint>(&edit)) add_near(paint->zone);
    if (const auto* obstacle = std::get_if<Obstacle>(&edit)) add_near(obstacle->zone);
    if (const auto* place = std::get_if<Place>(&edit)) add(place->name, true);
    if (const auto* removal = std::get_if<RemovePlace>(&edit)) add(removal->name, true);
    if (const auto* room = std::get_if<Room>(std::get_if<GraphEdit>(&edit)))
      add(room->place.name, true);
  }
  return names;
}

std::shared_ptr<const Router> RouterOf(const Booking& booking, const Navigator& navigator) {
  return *navigator.RouterFor(booking.mover, PathKind::kSmooth);  // It was sound when it booked.
}

// A stored position has been through floats.
bool StillStands(const Booking& booking, const Venue& venue, const Navigator& navigator) {
  if (booking.slot >= venue.slots().size()) return false;
  const auto router = RouterOf(booking, navigator);
  const std::optional<SlotFinder::Slot> slot = SlotFinder(*router, venue).Fit(booking.slot);
  return slot && Distance3d(slot->position, booking.position) <= 10 * router->space().tolerance();
}

// Where a unit stood says nothing of which slot suits it in a place that is laid out anew.
SlotChange Reseat(Booking booking, const Venue* venue, bool redefined, const Navigator& navigator,
                  Bookings& bookings) {
  if (venue == nullptr) return {std::move(booking), true};
  const auto router = RouterOf(booking, navigator);
  const SlotFinder finder(*router, *venue);
  const std::optional<Point> near = redefined ? std::nullopt : std::optional(booking.position);
  const auto slot =
      finder.entrance() ? finder.FindFree(bookings, *finder.entrance(), near) : std::nullopt;
  if (!slot) return {std::move(booking), true};
  booking.slot = slot->number;
  booking.position = slot->position;
  bookings.Hold(booking);
  return {std::move(booking)};
}

}  // namespace

std::vector<SlotChange> ReviewBookings(std::span<const Edit> edits, const Navigator& navigator,
                                       Bookings& bookings) {
  std::vector<SlotChange> changes;
  if (bookings.empty()) return changes;
  for (const auto& [name, redefined] : PlacesTouched(edits, navigator.world(), bookings)) {
    const Places::Pointer venue = navigator.world().places().Find(name);
    std::vector<Booking> ousted;
    size_t kept = 0;
    for (const Bookings::Pointer& held : bookings.At(name)) {
      if (venue != nullptr && kept < venue->capacity() && StillStands(*held, *venue, navigator)) {
        ++kept;
      } else {
        ousted.push_back(*held);
      }
    }
    for (const Booking& booking : ousted) bookings.Release(booking.unit);
    for (const Booking& booking : ousted)
      changes.push_back(Reseat(booking, venue.get(), redefined, navigator, bookings));
  }
  return changes;
}

}  // namespace wend
