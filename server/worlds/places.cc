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
  all_.by_name.ForEach([visit](const Pointer& venue) { visit(*venue); });
}

void Places::ForEachTagged(const std::string& tag, Visitor visit) const {
  if (const auto tagged = by_tag_.Find(tag)) {
    tagged->by_name.ForEach([visit](const Pointer& venue) { visit(*venue); });
  }
}

void Places::ForEachHolding(Point point, Visitor visit) const {
  ForEachNear({point, point}, [&](const Venue& venue) {
    if (venue.Holds(point)) visit(venue);
  });
}

void Places::ForEachNear(const Box& box, Visitor visit) const {
  all_.by_bounds.ForEachOverlap(box, [visit](const Pointer& venue) { visit(*venue); });
}

void Places::ForEachTaggedNear(const std::string& tag, const Box& box, Visitor visit) const {
  if (const auto& tagged = by_tag_.Peek(tag)) {
    tagged->by_bounds.ForEachOverlap(box, [visit](const Pointer& venue) { visit(*venue); });
  }
}

void Places::Add(const Pointer& venue) {
  Remove(venue->name());
  File(venue, &Group::Add);
}

void Places::Remove(const std::string& name) {
  if (const Pointer venue = Find(name)) File(venue, &Group::Remove);
}

void Places::File(const Pointer& venue, void (Group::*change)(const Pointer&)) {
  (all_.*change)(venue);
  for (const std::string& tag : venue->place().tags) {
    const auto old = by_tag_.Find(tag);
    auto tagged = std::make_shared<Group>(old != nullptr ? *old : Group());
    (*tagged.*change)(venue);
    by_tag_.Set(tag, tagged->by_name.empty() ? nullptr : tagged);
  }
}

void Places::Group::Add(const Pointer& venue) {
  if (by_name.Peek(venue->name()) != nullptr) return;  // It has the same tag twice.
  by_name.Set(venue->name(), venue);
  by_bounds.Add(venue->Bounds(), venue);
}

void Places::Group::Remove(const Pointer& venue) {
  by_name.Set(venue->name(), nullptr);
  by_bounds.Remove(venue->Bounds(), venue);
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
