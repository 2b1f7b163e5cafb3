#include "agents/itinerary.h"

#include <algorithm>

namespace wend {

Itinerary::Itinerary(const Path& path)
    : stops_(path.line.points.size()), links_(path.links), cost_(path.cost) {
  double beyond = 0;
  for (size_t i = stops_.size(); i-- > 0;) {
    stops_[i] = {path.line.points[i], 0, beyond};
    if (i == 0) break;
    stops_[i].cost = path.line.costs[i] - path.line.costs[i - 1];
    beyond += LinkInto(i) != nullptr ? stops_[i].cost
                                     : Distance3d(path.line.points[i - 1], path.line.points[i]);
  }
}

HeldRoute Itinerary::Rest(Point position) const {
  HeldRoute rest = {.points = {position}};
  for (size_t i = next_; i < stops_.size(); ++i) {
    if (const std::string* id = LinkInto(i)) {
      rest.links.push_back({*id, static_cast<uint32_t>(rest.points.size() - 1)});
    }
    rest.points.push_back(stops_[i].point);
  }
  return rest;
}

bool Itinerary::KeepsOutOf(std::span<const Box> boxes, Point position) const {
  if (!links_.empty() && links_.back().point_index + 1 >= next_) return false;
  for (const Stop& stop : std::span(stops_).subspan(next_)) {
    const auto meets = [&](const Box& box) { return box.Meets(position, stop.point); };
    if (std::ranges::any_of(boxes, meets)) return false;
    position = stop.point;
  }
  return true;
}

const std::string* Itinerary::LinkInto(size_t stop) const {
  const auto link = std::ranges::lower_bound(links_, stop - 1, {}, &LinkTaken::point_index);
  return link != links_.end() && link->point_index == stop - 1 ? &link->id : nullptr;
}

}  // namespace wend
