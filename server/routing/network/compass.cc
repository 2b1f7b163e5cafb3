#include "routing/network/compass.h"

#include <algorithm>

namespace wend {

Compass::Compass(const Network& network, std::span<const Spot> goals, std::span<const Box> opened)
    : space_(network.space()), opened_(opened) {
  for (const Spot& goal : goals) goals_.push_back({goal.point, goal.point});
  Merge(goals_);
  for (const Port* port : network.cheap_links()) {
    link_starts_.push_back({port->spot.point, port->spot.point});
    const double after = port->cost + ToNearest(network.PointOf(port->twin()), goals_);
    after_link_start_ = std::min(after_link_start_, after);
  }
  Merge(link_starts_);
  for (const Box& box : opened) after_opened_.push_back(ToGoals(box));
}

double Compass::Bound(Point from) const {
  return std::min(ToNearest(from, goals_), BoundThroughCheapLinks(from));
}

double Compass::BoundThroughOpenings(Point from) const {
  if (opened_.empty()) return kInfinity;
  double least = BoundThroughCheapLinks(from);
  for (size_t i = 0; i < opened_.size(); ++i) {
    if (after_opened_[i] >= least) continue;
    least = std::min(least, space_.Estimate(from, opened_[i].Nearest(from)) + after_opened_[i]);
  }
  return least;
}

double Compass::BoundThroughCheapLinks(Point from) const {
  return ToNearest(from, link_starts_) + after_link_start_;
}

void Compass::Merge(Places& places) {
  constexpr size_t kMostPlaces = 16;
  if (places.size() <= kMostPlaces) return;
  Box all;
  for (const Box& place : places) all.Include(place.min);
  places = {all};
}

double Compass::ToNearest(Point from, const Places& places) const {
  double least = kInfinity;
  for (const Box& place : places)
    least = std::min(least, space_.Estimate(from, place.Nearest(from)));
  return least;
}

double Compass::ToGoals(const Box& from) const {
  double least = kInfinity;
  for (const Box& goal : goals_) {
    const Point nearest = from.Nearest(goal.min);
    least = std::min(least, space_.Estimate(nearest, goal.Nearest(nearest)));
  }
  return least;
}

}  // namespace wend
