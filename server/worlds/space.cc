#include "worlds/space.h"

namespace wend {

// Within a convex piece, the cheapest way into a convex zone heads for its nearest point or ends
// where their edges cross. A piece that holds the whole zone has no such crossing to stand for it.
double Space::Rim(const Zone& zone, std::vector<Spot>& spots) const {
  const auto add = [&](Point point) {
    const std::optional<Spot> spot = Stand(point);
    if (spot && spot->point.z >= zone.bottom && spot->point.z <= zone.top) spots.push_back(*spot);
  };
  const Box bounds = zone.Bounds();
  std::vector<Zone> pieces;
  Pieces(bounds, pieces);
  for (const Zone& piece : pieces) {
    Point from = piece.core.back();
    const Point inner = {zone.core.front().x, zone.core.front().y, from.z};
    if (piece.Nearest(inner) == inner) add(inner);
    for (const Point to : piece.core) {
      if (const std::optional<Zone::Stretch> inside = zone.Clip(from, to)) {
        add(Lerp(from, to, inside->enters));
        if (inside->leaves < 1) add(Lerp(from, to, inside->leaves));
      }
      from = to;
    }
  }
  return Estimate(bounds.min, bounds.max);
}

std::optional<Spot> Space::Approach(const Spot& from, const Zone& zone) const {
  const Point nearest = zone.Nearest(from.point);
  const Stride stride = nearest == from.point ? Stride{from, true} : Walk(from, nearest);
  const double height = stride.end.point.z;
  if (!stride.arrived || height < zone.bottom || height > zone.top) return std::nullopt;
  return stride.end;
}

}  // namespace wend
