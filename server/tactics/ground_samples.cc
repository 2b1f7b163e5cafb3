#include "tactics/ground_samples.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "tactics/assignment.h"
#include "tactics/shapes.h"

namespace wend {
namespace {

constexpr double kMostSamples = 250'000;
constexpr double kMostSamplesAcross = 20'000;

// Calls `visit` with each multiple of `pitch` from `low` to `high`.
void ForMultiples(double low, double high, double pitch, absl::FunctionRef<void(double)> visit) {
  const double first = std::ceil(low / pitch);
  const auto count = static_cast<int64_t>(std::floor(high / pitch) - first + 1);
  for (int64_t i = 0; i < count; ++i) visit((first + static_cast<double>(i)) * pitch);
}

void SampleEdges(const Zone& piece, const Zone& bounds, double pitch,
                 absl::FunctionRef<void(Point)> visit) {
  Point from = piece.core.back();
  for (const Point to : piece.core) {
    visit(to);
    const double length = Distance(from, to);
    if (const auto within = bounds.Clip(from, to); within && length > pitch) {
      ForMultiples(within->enters * length, within->leaves * length, pitch,
                   [&](double along) { visit(Lerp(from, to, along / length)); });
    }
    from = to;
  }
}

// How the piece's height changes with x and y, from Newell's normal of its outline.
Point SlopeOf(const Zone& piece) {
  Point normal;
  Point from = piece.core.back();
  for (const Point to : piece.core) {
    normal = normal + Point{(from.y - to.y) * (from.z + to.z), (from.z - to.z) * (from.x + to.x),
                            (from.x - to.x) * (from.y + to.y)};
    from = to;
  }
  return normal.z == 0 ? Point{} : normal * (-1 / normal.z);
}

void SampleInside(const Zone& piece, const Box& bounds, const SampleLattice& lattice,
                  absl::FunctionRef<void(Point)> visit) {
  const Box whole = piece.Bounds();
  const Point low = bounds.Nearest(whole.min);
  const Point high = bounds.Nearest(whole.max);
  Box frame;  // Of the part within bounds, along the lattice's axes.
  for (const Point corner : {low, high, Point{low.x, high.y}, Point{high.x, low.y}}) {
    frame.Include(Turned(corner - lattice.origin, {lattice.axis.x, -lattice.axis.y}));
  }
  const Point centre = Centroid(piece.core);
  const Point slope = SlopeOf(piece);
  const auto at = [&](double x, double y) {
    const Point p = lattice.origin + Turned({x, y}, lattice.axis);
    return Point{p.x, p.y, centre.z + Dot(p - centre, slope)};
  };
  ForMultiples(frame.min.y, frame.max.y, lattice.pitch, [&](double y) {
    const auto inside = piece.Clip(at(frame.min.x, y), at(frame.max.x, y));
    if (!inside) return;
    ForMultiples(std::lerp(frame.min.x, frame.max.x, inside->enters),
                 std::lerp(frame.min.x, frame.max.x, inside->leaves), lattice.pitch,
                 [&](double x) { visit(at(x, y)); });
  });
}

}  // namespace

void SampleGround(const Space& space, const Spot& home, const Box& bounds, SampleLattice lattice,
                  absl::FunctionRef<void(Point)> visit) {
  const Point size = bounds.max - bounds.min;
  while (size.x * size.y > kMostSamples * lattice.pitch * lattice.pitch ||
         size.x + size.y > kMostSamplesAcross * lattice.pitch) {
    lattice.pitch *= 2;
  }
  std::vector<Zone> pieces;
  space.Pieces(bounds, pieces);
  const Zone within = Zone::Around(
      {{bounds.min.x, bounds.min.y, -kInfinity}, {bounds.max.x, bounds.max.y, kInfinity}});
  const uint32_t island = space.IslandOf(home);
  for (const Zone& piece : pieces) {
    const auto middle = space.Stand(Centroid(piece.core));
    if (middle && space.IslandOf(*middle) != island) continue;
    SampleEdges(piece, within, lattice.pitch / 2, visit);
    if (piece.core.size() > 2) SampleInside(piece, bounds, lattice, visit);
  }
}

}  // namespace wend
