#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "geometry/point.h"
#include "runtime/shared_map.h"
#include "worlds/mover.h"

namespace wend {

// A unit's hold on a slot.
struct Booking {
  uint64_t unit = 0;  // The game's own id, or an agent's.
  std::string place;
  uint32_t slot = 0;  // Into Venue::slots.
  Point position;
  Mover mover;  // Whose body has to fit there.
};

// Who holds which slot in one world. A unit holds one slot at most, and a slot has one holder at
// most. A copy takes constant time, and may be changed while other threads read the original.
class Bookings {
 public:
  using Pointer = std::shared_ptr<const Booking>;

  bool empty() const { return by_unit_.empty(); }

  // No holder's mover names a larger radius.
  double widest() const { return widest_; }

  // Null if the unit holds no slot.
  Pointer Of(uint64_t unit) const;
  // In order of slot. Valid until this is next changed.
  std::span<const Pointer> At(const std::string& place) const;

  // Frees the unit's old slot, and turns out any other holder of the new one.
  void Hold(Booking booking);
  void Release(uint64_t unit);

  // Whether the two are copies of one, neither changed since.
  bool SameAs(const Bookings& other) const { return by_unit_.SameAs(other.by_unit_); }

  // The units whose booking has changed since this was last called.
  std::set<uint64_t> TakeChanges() { return std::exchange(changed_, {}); }

 private:
  SharedMap<Booking, uint64_t> by_unit_;
  SharedMap<std::vector<Pointer>> by_place_;
  std::set<uint64_t> changed_;
  double widest_ = 0;
};

}  // namespace wend
