#include "tactics/slot_finder.h"

#include <algorithm>

#include "routing/query/place_ends.h"

namespace wend {
namespace {

bool IsHeld(std::span<const Bookings::Pointer> holders, uint32_t slot) {
  return std::ranges::binary_search(holders, slot, {}, &Booking::slot);
}

}  // namespace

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

std::optional<SlotFinder::Slot> SlotFinder::FindFree(const Bookings& bookings, const Spot& start,
                                                     std::optional<Point> near) const {
  const std::span<const Bookings::Pointer> holders = bookings.At(venue_.name());
  if (holders.size() >= venue_.capacity()) return std::nullopt;
  const std::span<const Point> slots = venue_.slots();
  std::optional<Slot> best;

  for (uint32_t number = 0; number < slots.size() && (near || !best); ++number) {
    if (IsHeld(holders, number)) continue;
    if (!best || Distance(slots[number], *near) < Distance(best->position, *near)) {
      const std::optional<Slot> slot = Fit(number);
      if (slot && router_.Connected(start, slot->spot)) best = slot;
    }
  }
  return best;
}

uint32_t SlotFinder::CountFree(const Bookings& bookings) const {
  const std::span<const Bookings::Pointer> holders = bookings.At(venue_.name());
  const size_t capacity = venue_.capacity();
  uint32_t free = 0;
  for (uint32_t number = 0; number < venue_.slots().size() && holders.size() + free < capacity;
       ++number) {
    if (!IsHeld(holders, number) && Fit(number)) ++free;
  }
  return free;
}

}  // namespace wend
