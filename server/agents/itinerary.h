#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "geometry/box.h"
#include "geometry/point.h"
#include "routing/path.h"

namespace wend {

// A path, and how far along it an agent has come. A leg leads from one point to the next.
class Itinerary {
 public:
  Itinerary() = default;
  explicit Itinerary(const Path& path);

  bool done() const { return next_ >= waypoints_.size(); }
  void Advance();
  double cost() const { return cost_; }
  double length() const { return waypoints_.empty() ? 0 : waypoints_.front().beyond; }

  // The rest need a leg to be left.
  bool last_leg() const { return next_ + 1 == waypoints_.size(); }
  Point from() const { return at_hand_[0].point; }
  Point to() const { return at_hand_[1].point; }
  double leg_cost() const { return at_hand_[1].cost; }
  double length_beyond() const { return at_hand_[1].beyond; }  // From to() to the end.
  // The link that this leg is, or null.
  const std::string* link() const { return links_.empty() ? nullptr : LinkInto(next_); }

  // Whether another leg on foot follows this one, and if so, that leg.
  bool turns() const { return !last_leg() && LinkInto(next_ + 1) == nullptr; }
  Point after() const { return at_hand_[2].point; }
  double cost_after() const { return at_hand_[2].cost; }

  // What is left, for an agent at `position`.
  HeldRoute Rest(Point position) const;
  // Whether that meets none of the boxes, and takes no link.
  bool KeepsOutOf(std::span<const Box> boxes, Point position) const;

 private:
  struct Waypoint {
    Point point;
    double cost = 0;  // Of the leg that ends here.
    double beyond = 0;
  };

  const std::string* LinkInto(size_t waypoint) const;

  std::vector<Waypoint> waypoints_;
  std::vector<LinkTaken> links_;
  double cost_ = 0;
  size_t next_ = 0;
  std::array<Waypoint, 3> at_hand_;  // Copies of those round `next_`, which every step reads.
};

}  // namespace wend
