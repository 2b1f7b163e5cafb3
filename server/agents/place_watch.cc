#include "agents/place_watch.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace wend {
namespace {

// The share of the walk at which it is inside the place, if it ever is.
double DeepestShare(const Venue& venue, Point from, Point to) {
  const std::optional<Zone>& region = venue.place().region;
  if (!region) return ShareNearest(venue.position(), from, to);
  const std::optional<Zone::Stretch> inside = region->Clip(from, to);
  return inside ? (inside->enters + inside->leaves) / 2 : 1;
}

}  // namespace

void NoticePlaces(Agent& agent, const Places& places, Point position) {
  thread_local std::vector<std::string> inside;
  inside.clear();
  places.ForEachHolding(position, [](const Venue& venue) { inside.push_back(venue.name()); });
  std::ranges::sort(inside);
  if (inside == agent.places) return;
  const auto tell = [&](EventKind kind, const auto& names, const auto& unless_among) {
    for (const std::string& name : names) {
      if (!std::ranges::binary_search(unless_among, name)) agent.Tell(kind, position, 0, name);
    }
  };
  tell(EventKind::kLeftPlace, agent.places, inside);
  tell(EventKind::kEnteredPlace, inside, agent.places);
  agent.places = inside;
}

void NoticePlacesAlong(Agent& agent, const Places& places, Point from, Point to) {
  Box bounds = {from, from};
  bounds.Include(to);
  std::vector<double> shares;
  places.ForEachNear(bounds, [&](const Venue& venue) {
    if (std::ranges::binary_search(agent.places, venue.name())) return;
    const double share = DeepestShare(venue, from, to);
    if (venue.Holds(Lerp(from, to, share))) shares.push_back(share);
  });
  std::ranges::sort(shares);
  for (const double share : shares) NoticePlaces(agent, places, Lerp(from, to, share));
}

}  // namespace wend
