#include "tactics/slot_finder.h"

#include "routing/query/place_ends.h"

namespace wend {

SlotFinder::SlotFinder(const Router& router, const Venue& venue)
    : router_(router),
      venue_(venue),
      costs_(CostsOf(router.body(), router.world().areas())),
      entrance_(EntranceOf(router, venue)) {}

std::optional<SlotFinder::Slot> SlotFinder::Fit(uint32_t number) const {
  const World& world = router_.world();
  const bool laid_out = venue_.place().slots.empty();
  Point point = venue_.slots()[number];
  if (world.kind() == WorldKind::kGraph) {
    const std::optional<AreaId> area = world.AreaUnder(point);
    if (!entrance_ || (area && costs_[*area] == kInfinity)) return std::nullopt;
    return Slot{number, *entrance_, point};
  }
  if (laid_out && entrance_) point.z = entrance_->point.z;
  const std::optional<Spot> spot = router_.space().Stand(point);
  if (!spot) return std::nullopt;
  if (laid_out && !venue_.place().region &&
      !(entrance_ && router_.space().Walk(*entrance_, spot->point).arrived)) {
    return std::nullopt;
  }
  return Slot{number, *spot, spot->point};
}

std::optional<SlotFinder::Slot> SlotFinder::FitFrom(const Spot& start, uint32_t number) const {
  const std::optional<Slot> slot = Fit(number);
  return slot && router_.Connected(start, slot->spot) ? slot : std::nullopt;
}

void SlotFinder::ForEachUnheld(const Bookings& bookings,
                               absl::FunctionRef<bool(uint32_t)> visit) const {
  const std::span<const Bookings::Pointer> holders = bookings.At(venue_.name());
  const size_t slots = venue_.slots().size();
  auto holder = holders.begin();
  for (uint32_t number = 0; number < slots; ++number) {
    if (holder != holders.end() && (*holder)->slot == number) {
      ++holder;
    } else if (!visit(number)) {
      return;
    }
  }
}

std::optional<SlotFinder::Slot> SlotFinder::FindFree(const Bookings& bookings, const Spot& start,
                                                     std::optional<Point> near) const {
  if (bookings.At(venue_.name()).size() >= venue_.capacity()) return std::nullopt;
  std::optional<Slot> best;
  ForEachUnheld(bookings, [&](uint32_t number) {
    if (!best || Distance(venue_.slots()[number], *near) < Distance(best->position, *near)) {
      if (const std::optional<Slot> slot = FitFrom(start, number)) best = slot;
    }
    return near || !best;
  });
  return best;
}

uint32_t SlotFinder::CountFree(const Bookings& bookings) const {
  const size_t held = bookings.At(venue_.name()).size();
  const size_t capacity = venue_.capacity();
  uint32_t free = 0;
  ForEachUnheld(bookings, [&](uint32_t number) {
    if (held + free >= capacity) return false;
    if (Fit(number)) ++free;
    return true;
  });
  return free;
}

}  // namespace wend
