#pragma once

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "routing/router.h"
#include "tactics/bookings.h"
#include "worlds/places.h"

namespace wend {

// Which slots of one place suit one body. On a graph the body stands for all at the place's node.
class SlotFinder {
 public:
  struct Slot {
    uint32_t number;
    Spot spot;
    Point position;
  };

  // `router` is for smooth paths. The arguments must outlive this.
  SlotFinder(const Router& router, const Venue& venue);

  const Venue& venue() const { return venue_; }

  // Where the body stands at the place's own position, if it can near there.
  const std::optional<Spot>& entrance() const { return entrance_; }

  // Empty if the slot is buried, or is laid out beyond a wall from the point that it belongs to.
  std::optional<Slot> Fit(uint32_t number) const;

  // The same, but also empty if it cannot be reached from `start`.
  std::optional<Slot> FitFrom(const Spot& start, uint32_t number) const;

  // Shows `visit` the slots that nobody holds, best first, for as long as it returns true.
  void ForEachUnheld(const Bookings& bookings,
                     absl::FunctionRef<bool(uint32_t number)> visit) const;

  // The best slot, or the nearest to `near`, that nobody holds and that fits and can be reached
  // from `start`. Empty also if the place is at its capacity.
  std::optional<Slot> FindFree(const Bookings& bookings, const Spot& start,
                               std::optional<Point> near) const;

  // How many more units the place has slots for, wherever they come from.
  uint32_t CountFree(const Bookings& bookings) const;

 private:
  const Router& router_;
  const Venue& venue_;
  AreaCosts costs_;
  std::optional<Spot> entrance_;
};

}  // namespace wend
