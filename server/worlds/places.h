#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "geometry/box.h"
#include "geometry/shared_tree.h"
#include "runtime/lazy.h"
#include "runtime/shared_map.h"
#include "worlds/place.h"

namespace wend {

// A place as a world holds it. Immutable and thread-safe.
class Venue {
 public:
  // `place` has its position and spacing set. Slots are laid out in step with `anchor`.
  Venue(Place place, Point anchor)
      : place_(std::move(place)), anchor_(anchor), bounds_(FindBounds()) {}

  const Place& place() const { return place_; }
  const std::string& name() const { return place_.name; }
  Point position() const { return *place_.position; }
  uint32_t capacity() const;

  // Where its slots are, best first, whatever the ground is like there.
  std::span<const Point> slots() const;

  // A place with no region holds what is within half its spacing.
  bool Holds(Point point) const;

  // Of all that it holds, and its slots.
  const Box& Bounds() const { return bounds_; }

  // Where its node is on a graph with this ground stamp. `find` is asked unless the last was the
  // same.
  Point NodeOn(uint64_t ground_stamp, absl::FunctionRef<Point()> find) const;

 private:
  Box FindBounds() const;

  Place place_;
  Point anchor_;
  Box bounds_;
  mutable std::mutex mutex_;  // For the next two.
  mutable uint64_t ground_stamp_ = 0;
  mutable Point node_;
  Lazy<std::vector<Point>> laid_out_;
};

// The places of one version of a world. A copy takes constant time, and a change logarithmic time.
class Places {
 public:
  using Pointer = std::shared_ptr<const Venue>;
  using Visitor = absl::FunctionRef<void(const Venue&)>;

  size_t size() const { return all_.by_name.size(); }
  bool empty() const { return all_.by_name.empty(); }

  // Null if absent.
  Pointer Find(const std::string& name) const { return all_.by_name.Find(name); }

  void ForEach(Visitor visit) const;
  void ForEachTagged(const std::string& tag, Visitor visit) const;
  void ForEachHolding(Point point, Visitor visit) const;
  // Those whose Bounds overlap the box.
  void ForEachNear(const Box& box, Visitor visit) const;
  void ForEachTaggedNear(const std::string& tag, const Box& box, Visitor visit) const;

  void Add(const Pointer& venue);
  void Remove(const std::string& name);

 private:
  struct Group {
    void Add(const Pointer& venue);
    void Remove(const Pointer& venue);

    SharedMap<Venue> by_name;
    SharedTree<Pointer> by_bounds;
  };

  // Adds the venue to each group that it belongs to, or removes it.
  void File(const Pointer& venue, void (Group::*change)(const Pointer&));

  Group all_;
  SharedMap<Group> by_tag_;
};

// Where a place with this region and no position has it.
Point MiddleOf(const Zone& region);

// INVALID_ARGUMENT, with the cause, if the place is malformed.
absl::Status CheckPlace(const Place& place);

}  // namespace wend
