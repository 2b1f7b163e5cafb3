#include "service/slots.h"

#include "service/movers.h"

namespace wend {

void WriteSlot(const Booking& booking, const Axes& axes, v1::HeldSlot& message) {
  message.set_unit(booking.unit);
  message.set_place(booking.place);
  message.set_number(booking.slot);
  axes.Write(booking.position, *message.mutable_position());
  if (booking.mover != Mover()) WriteMover(booking.mover, *message.mutable_mover());
}

Booking ReadSlot(const v1::HeldSlot& message, const Axes& axes) {
  return {message.unit(), message.place(), message.number(), axes.Read(message.position()),
          ReadMoverFields(message.mover())};
}

std::string BookingRecord(uint64_t unit, const Snapshot& snapshot) {
  v1::HeldSlot message;
  message.set_unit(unit);
  if (const auto held = snapshot.bookings.Of(unit))
    WriteSlot(*held, Axes(snapshot.world()), message);
  return '\0' + message.SerializeAsString();
}

Bookings ReplayBookings(Bookings bookings, std::span<const std::string> records, const Axes& axes) {
  v1::HeldSlot message;
  for (const std::string& record : records) {
    if (!IsBookingRecord(record) || !message.ParseFromString(record.substr(1))) continue;
    if (message.place().empty()) {
      bookings.Release(message.unit());
    } else {
      bookings.Hold(ReadSlot(message, axes));
    }
  }
  bookings.TakeChanges();
  return bookings;
}

}  // namespace wend
