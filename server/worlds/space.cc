#include "worlds/space.h"

#include <algorithm>
#include <numbers>
#include <tuple>

#include "geometry/angle.h"
#include "worlds/patches.h"

namespace wend {
namespace {

// Points spread round the edge of `zone`.
std::vector<Point> OutlineOf(const Zone& zone) {
  constexpr int kSamples = 32;
  const Point middle = Centroid(zone.core);
  const Box bounds = zone.Bounds();
  const double across = Distance(bounds.min, bounds.max);
  std::vector<Point> outline;
  for (int i = 0; i < kSamples; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSamples;
    const Point outside = middle + DirectionAt(angle) * across;
    if (const auto inside = zone.Clip(middle, outside)) {
      outline.push_back(Lerp(middle, outside, inside->leaves));
    }
  }
  return outline;
}

}  // namespace

// The cheapest way into a convex zone heads for its nearest point, which lies close to a sample of
// its outline, or else ends where that outline meets a wall, which is at the edge of a piece.
void Space::Rim(const Zone& zone, std::vector<Spot>& spots) const {
  const auto first = std::ssize(spots);
  const auto add = [&](Point point) {
    const std::optional<Spot> spot = Stand(point);
    if (spot && spot->point.z >= zone.bottom && spot->point.z <= zone.top) spots.push_back(*spot);
  };
  const std::vector<Point> outline = OutlineOf(zone);
  std::vector<Zone> pieces;
  Pieces(zone.Bounds(), pieces);
  for (const Zone& piece : pieces) {
    Point from = piece.core.back();
    const Box bounds = piece.Bounds();
    for (const Point sample : outline) {
      if (bounds.Contains(sample) && piece.Nearest(sample) == sample)
        add({sample.x, sample.y, from.z});
    }
    for (const Point to : piece.core) {
      if (const std::optional<Zone::Stretch> inside = zone.Clip(from, to)) {
        if (inside->enters > 0) add(Lerp(from, to, inside->enters));
        if (inside->leaves < 1) add(Lerp(from, to, inside->leaves));
      }
      from = to;
    }
  }
  const auto place = [](const Spot& spot) { return std::tuple(spot.at.y, spot.at.x, spot.piece); };
  std::ranges::stable_sort(spots.begin() + first, spots.end(), {}, place);
  spots.erase(std::unique(spots.begin() + first, spots.end(), SamePlace), spots.end());
}

std::unique_ptr<PatchCutter> Space::CutPatches(std::span<const Guest> /*guests*/,
                                               Budget& /*budget*/) const {
  return nullptr;
}

std::optional<Spot> Space::Approach(const Spot& from, const Zone& zone) const {
  const Point nearest = zone.Nearest(from.point);
  const Stride stride = nearest == from.point ? Stride{from, true} : Walk(from, nearest);
  const double height = stride.end.point.z;
  if (!stride.arrived || height < zone.bottom || height > zone.top) return std::nullopt;
  return stride.end;
}

}  // namespace wend
