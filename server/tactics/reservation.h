#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "geometry/point.h"
#include "routing/navigator.h"
#include "routing/path.h"
#include "runtime/job.h"
#include "tactics/bookings.h"
#include "worlds/mover.h"

namespace wend {

struct SlotRequest {
  std::optional<uint64_t> unit;  // Unset: one that holds no slot.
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

// The path from `start` to a slot. On a graph it leaves the last node for the slot itself.
void FindPathToSlot(const Router& router, PathKind kind, Point start, const Booking& booking,
                    Job& job, Path& path);

}  // namespace wend
