#include "worlds/places.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "worlds/slot_layout.h"

namespace wend {

uint32_t Venue::capacity() const {
  if (!place_.region && place_.slots.empty()) return place_.capacity.value_or(1);
  return std::min<size_t>(place_.capacity.value_or(kMostSlots), slots().size());
}

std::span<const Point> Venue::slots() const {
  if (!place_.slots.empty()) return place_.slots;
  return laid_out_.Get([this] { return LayOutSlots(place_, anchor_); });
}

bool Venue::Holds(Point point) const {
  if (!place_.region) return Distance3d(point, position()) <= *place_.spacing / 2;
  const Zone& region = *place_.region;
  return point.z >= region.bottom && point.z <= region.top && region.Nearest(point) == point;
}

Point Venue::NodeOn(uint64_t ground_stamp, absl::FunctionRef<Point()> find) const {
  const std::lock_guard lock(mutex_);
  if (std::exchange(ground_stamp_, ground_stamp) != ground_stamp) node_ = find();
  return node_;
}

Box Venue::FindBounds() const {
  const Box own = {position(), position()};
  const double yard = *place_.spacing * (std::sqrt(2. * place_.capacity.value_or(1)) + 1) +
                      Distance(anchor_, position());
  Box bounds = place_.region ? place_.region->Bounds() : own.Grown(yard);
  bounds.Include(position());
  for (const Point slot : place_.slots) bounds.Include(slot);
  return bounds;
}

void Places::ForEach(Visitor visit) const {
  by_name_.ForEach([visit](const Pointer& venue) { visit(*venue); });
}

void Places::ForEachTagged(const std::string& tag, Visitor visit) const {
  if (const auto tagged = by_tag_.Find(tag)) {
    tagged->ForEach([visit](const Pointer& venue) { visit(*venue); });
  }
}

void Places::ForEachHolding(Point point, Visitor visit) const {
  ForEachNear({point, point}, [&](const Venue& venue) {
    if (venue.Holds(point)) visit(venue);
  });
}

void Places::ForEachNear(const Box& box, Visitor visit) const {
  by_bounds_.ForEachOverlap(box, [visit](const Pointer& venue) { visit(*venue); });
}

void Places::Add(Pointer venue) {
  Remove(venue->name());
  by_name_.Set(venue->name(), venue);
  Tag(*venue, venue);
  const Box bounds = venue->Bounds();
  by_bounds_.Add(bounds, std::move(venue));
}

void Places::Remove(const std::string& name) {
  const Pointer venue = Find(name);
  if (venue == nullptr) return;
  by_bounds_.Remove(venue->Bounds(), venue);
  Tag(*venue, nullptr);
  by_name_.Set(name, nullptr);
}

void Places::Tag(const Venue& venue, const Pointer& value) {
  for (const std::string& tag : venue.place().tags) {
    const auto old = by_tag_.Find(tag);
    auto tagged = std::make_shared<SharedMap<Venue>>(old != nullptr ? *old : SharedMap<Venue>());
    tagged->Set(venue.name(), value);
    by_tag_.Set(tag, tagged->empty() ? nullptr : tagged);
  }
}

Point MiddleOf(const Zone& region) {
  const Point middle = Centroid(region.core);
  const double height = (region.bottom + region.top) / 2;
  return {middle.x, middle.y, std::isfinite(height) ? height : 0};
}

absl::Status CheckPlace(const Place& place) {
  if (place.name.empty()) return absl::InvalidArgumentError("a place needs a name");
  if (!place.position && !place.region) {
    return absl::InvalidArgumentError("a place needs a position or a region");
  }
  if (!IsFinite(place.position.value_or(Point())) || !std::ranges::all_of(place.slots, IsFinite)) {
    return absl::InvalidArgumentError("a place has a coordinate that is not a finite number");
  }
  if (std::max<size_t>(place.slots.size(), place.capacity.value_or(0)) > kMostSlots) {
    return absl::InvalidArgumentError(absl::StrCat("a place has ", kMostSlots, " slots at most"));
  }
  if (const double spacing = place.spacing.value_or(1); !std::isfinite(spacing) || spacing <= 0) {
    return absl::InvalidArgumentError("a place's spacing must be a finite number above 0");
  }
  return absl::OkStatus();
}

}  // namespace wend
