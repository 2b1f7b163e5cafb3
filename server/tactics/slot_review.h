#pragma once

#include <span>
#include <vector>

#include "routing/navigator.h"
#include "tactics/bookings.h"
#include "worlds/edit.h"

namespace wend {

// What an edit did to a held slot.
struct SlotChange {
  Booking booking;    // As it is now or, if lost, as it was.
  bool lost = false;  // If not, it moved.
};

// Moves each holder whose slot `edits` have buried to the nearest free one of its place, and each
// whose place they have redefined to the best, or else releases it. `navigator` is the version that
// they made.
std::vector<SlotChange> ReviewBookings(std::span<const Edit> edits, const Navigator& navigator,
                                       Bookings& bookings);

}  // namespace wend
