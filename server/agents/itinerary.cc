#include "agents/itinerary.h"

#include <algorithm>
#include <ranges>

namespace wend {

Itinerary::Itinerary(const Path& path)
    : waypoints_(path.line.points.size()), links_(path.links), cost_(path.cost) {
  double beyond = 0;
  for (size_t i = waypoints_.size(); i-- > 0;) {
    waypoints_[i] = {path.line.points[i], 0, beyond};
    if (i == 0) break;
    waypoints_[i].cost = path.line.costs[i] - path.line.costs[i - 1];
    beyond += LinkInto(i) != nullptr ? waypoints_[i].cost
                                     : Distance3d(path.line.points[i - 1], path.line.points[i]);
  }
  Advance();
}

void Itinerary::Advance() {
  if (++next_ >= waypoints_.size()) return;
  std::ranges::copy(std::span(waypoints_).subspan(next_ - 1) | std::views::take(at_hand_.size()),
                    at_hand_.begin());
}

HeldRoute Itinerary::Rest(Point position) const {
  HeldRoute rest = {.points = {position}};
  for (size_t i = next_; i < waypoints_.size(); ++i) {
    if (const std::string* id = LinkInto(i)) {
      rest.links.push_back({*id, static_cast<uint32_t>(rest.points.size() - 1)});
    }
    rest.points.push_back(waypoints_[i].point);
  }
  return rest;
}

bool Itinerary::KeepsOutOf(std::span<const Box> boxes, Point position) const {
  if (!links_.empty() && links_.back().point_index + 1 >= next_) return false;
  for (const Waypoint& waypoint : std::span(waypoints_).subspan(next_)) {
    const auto meets = [&](const Box& box) { return box.Meets(position, waypoint.point); };
    if (std::ranges::any_of(boxes, meets)) return false;
    position = waypoint.point;
  }
  return true;
}

const std::string* Itinerary::LinkInto(size_t waypoint) const {
  const auto link = std::ranges::lower_bound(links_, waypoint - 1, {}, &LinkTaken::point_index);
  return link != links_.end() && link->point_index == waypoint - 1 ? &link->id : nullptr;
}

}  // namespace wend
