#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/snapshot.h"
#include "service/axes.h"
#include "tactics/bookings.h"
#include "wend/v1/place.pb.h"

// Bookings as messages, and as the store keeps them.
namespace wend {

void WriteSlot(const Booking& booking, const Axes& axes, v1::HeldSlot& message);
Booking ReadSlot(const v1::HeldSlot& message, const Axes& axes);

// What `unit` holds in `snapshot`, to be stored among the edits: a zero byte, with which no Edit
// starts, and a HeldSlot, which has no place if the unit holds none.
std::string BookingRecord(uint64_t unit, const Snapshot& snapshot);

inline bool IsBookingRecord(const std::string& record) { return record.starts_with('\0'); }

// `bookings` after those of `records` that are such.
Bookings ReplayBookings(Bookings bookings, std::span<const std::string> records, const Axes& axes);

}  // namespace wend
