#include "worlds/graph/rooms.h"

#include <algorithm>
#include <cmath>

#include "geometry/zone.h"
#include "worlds/graph/graph_world.h"
#include "worlds/places.h"
#include "worlds/slot_layout.h"

namespace wend {
namespace {

// Whether `high` lies just beyond `low` along one axis, and beside it along the other.
bool Abuts(const Box& low, const Box& high, double Point::* along, double Point::* across) {
  const double seam = std::max(SeamOf(low), SeamOf(high));
  const double shared =
      std::min(low.max.*across, high.max.*across) - std::max(low.min.*across, high.min.*across);
  return std::abs(high.min.*along - low.max.*along) <= seam && shared > seam &&
         std::abs(high.min.z - low.min.z) <= seam;
}

bool OpensOnto(const RoomShape& low, const RoomShape& high) {
  const auto open = [&](RoomSide of_low, RoomSide of_high) {
    return (low.open_sides & of_low) != 0 && (high.open_sides & of_high) != 0;
  };
  return (open(kRightSide, kLeftSide) && Abuts(low.box, high.box, &Point::x, &Point::y)) ||
         (open(kUpSide, kDownSide) && Abuts(low.box, high.box, &Point::y, &Point::x));
}

// Evenly along the floor, from the middle outwards.
std::vector<Point> RowOfSlots(const Room& room, const Place& place) {
  const Point node = *place.position;
  const double width = room.box.max.x - room.box.min.x;
  const double fitting = std::max(width / place.spacing.value_or(SpacingOfPoints(place)), 1.);
  const double wanted = place.capacity.value_or(kMostSlots);
  const int count =
      static_cast<int>(place.capacity && !place.spacing ? wanted : std::min(fitting, wanted));
  std::vector<Point> slots(count, node);
  for (int i = 0; i < count; ++i) slots[i].x = room.box.min.x + width * (i + .5) / count;
  std::ranges::stable_sort(slots, {},
                           [node](Point slot) { return static_cast<float>(Distance(slot, node)); });
  return slots;
}

}  // namespace

absl::Status CheckRoom(const Room& room) {
  if (!IsFinite(room.box.min) || !IsFinite(room.box.max)) {
    return absl::InvalidArgumentError("a room has a coordinate that is not a finite number");
  }
  const Point size = room.box.max - room.box.min;
  if (size.x <= 0 || size.y <= 0) {
    return absl::InvalidArgumentError("a room needs its max beyond its min, in x and in y");
  }
  if (const double floor = room.floor_height.value_or(0);
      std::isnan(floor) || floor < 0 || floor > size.y) {
    return absl::InvalidArgumentError("a room's floor_height must be from 0 to its height");
  }
  Place place = room.place;
  place.position = Point();
  return CheckPlace(place);
}

RoomShape ShapeOf(const Room& room) {
  return {{room.box.min, {room.box.max.x, room.box.max.y, room.box.min.z}}, room.open_sides};
}

Place PlaceOf(const Room& room) {
  const Box box = ShapeOf(room).box;
  Place place = room.place;
  Point node = Lerp(box.min, box.max, .5);
  if (room.floor_height) node.y = std::min(box.min.y + *room.floor_height, InsideOf(box).max.y);
  place.position = node;
  place.region = Zone::Around(InsideOf(box));
  if (room.floor_height && place.slots.empty()) place.slots = RowOfSlots(room, place);
  return place;
}

double SeamOf(const Box& room) {
  const double farthest = std::max({-room.min.x, -room.min.y, room.max.x, room.max.y});
  const double narrowest = std::min(room.max.x - room.min.x, room.max.y - room.min.y);
  return std::min(std::max(farthest * 1e-6, narrowest * 1e-5), narrowest / 8);
}

Box InsideOf(const Box& room) {
  const double seam = SeamOf(room);
  return {room.min - Point{seam, seam, seam}, room.max - Point{2 * seam, 2 * seam, -seam}};
}

const RoomShape* RoomAt(const GraphWorld& world, Point point) {
  const std::optional<uint32_t> node = world.NodeAt(point);
  return node ? world.vertices()[*node].room.get() : nullptr;
}

bool OpenToEachOther(const RoomShape& one, const RoomShape& other) {
  return OpensOnto(one, other) || OpensOnto(other, one);
}

}  // namespace wend
