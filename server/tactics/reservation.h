#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "geometry/point.h"
#include "routing/navigator.h"
#include "routing/path.h"
#include "runtime/job.h"
#include "tactics/bookings.h"
#include "worlds/edit.h"
#include "worlds/mover.h"

namespace wend {

struct SlotRequest {
  uint64_t unit = 0;
  Point start;
  Mover mover;
  // One of these: the place itself, or the one with this tag and room that is cheapest to walk to.
  std::string place;
  std::string tag;
};

struct SlotOffer {
  // kFound, kNoRoom, kNoPath, kStartBlocked, or kInvalid.
  Outcome outcome = Outcome::kInvalid;
  Booking booking;    // If kFound.
  std::string error;  // Why, if kInvalid.
};

// The best free slot that the unit fits and can reach, or the one that it holds there already. To
// reserve it, pass its booking to Bookings::Hold in the same turn of the world.
SlotOffer OfferSlot(const Navigator& navigator, const Bookings& bookings,
                    const SlotRequest& request, Job& job);

// What an edit did to a held slot.
struct SlotChange {
  Booking booking;    // As it is now or, if lost, as it was.
  bool lost = false;  // If not, it moved.
};

// Moves each holder whose slot `edits` have buried or redefined to the nearest free one of its
// place, or else releases it. `navigator` is the version that they made from `before`.
std::vector<SlotChange> ReviewBookings(const World& before, std::span<const Edit> edits,
                                       const Navigator& navigator, Bookings& bookings);

}  // namespace wend
