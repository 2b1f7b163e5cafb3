#include "tactics/bookings.h"

#include <algorithm>

namespace wend {
namespace {

uint32_t SlotOf(const Bookings::Pointer& booking) { return booking->slot; }

}  // namespace

Bookings::Pointer Bookings::Of(uint64_t unit) const { return by_unit_.Find(unit); }

std::span<const Bookings::Pointer> Bookings::At(const std::string& place) const {
  const auto& holders = by_place_.Peek(place);
  return holders != nullptr ? *holders : std::span<const Pointer>();
}

void Bookings::Hold(Booking booking) {
  Release(booking.unit);
  const std::span<const Pointer> others = At(booking.place);
  auto holders = std::make_shared<std::vector<Pointer>>(others.begin(), others.end());
  auto at = std::ranges::lower_bound(*holders, booking.slot, {}, SlotOf);
  if (at != holders->end() && SlotOf(*at) == booking.slot) {
    Release((*at)->unit);
    at = holders->erase(at);
  }
  const auto held = std::make_shared<const Booking>(std::move(booking));
  holders->insert(at, held);
  by_place_.Set(held->place, std::move(holders));
  by_unit_.Set(held->unit, held);
  changed_.insert(held->unit);
  widest_ = std::max(widest_, held->mover.radius.value_or(0));
}

void Bookings::Release(uint64_t unit) {
  const Pointer held = Of(unit);
  if (held == nullptr) return;
  auto holders = std::make_shared<std::vector<Pointer>>(*by_place_.Find(held->place));
  std::erase(*holders, held);
  by_place_.Set(held->place, holders->empty() ? nullptr : holders);
  by_unit_.Set(unit, nullptr);
  changed_.insert(unit);
}

}  // namespace wend
