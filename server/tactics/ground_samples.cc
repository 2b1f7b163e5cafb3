#include "tactics/ground_samples.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "geometry/angle.h"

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

// Samples the outlines of pieces, and what two of them share only once.
class EdgeSampler {
 public:
  EdgeSampler(const Space& space, const Box& bounds, double pitch,
              absl::FunctionRef<void(Point)> visit)
      : space_(space),
        bounds_(Zone::Around(
            {{bounds.min.x, bounds.min.y, -kInfinity}, {bounds.max.x, bounds.max.y, kInfinity}})),
        pitch_(pitch),
        visit_(visit) {}

  void Sample(const Zone& piece) {
    Point from = piece.core.back();
    for (const Point to : piece.core) {
      if (IsNew(to, to)) visit_(to);
      SampleEdge(std::exchange(from, to), to);
    }
  }

 private:
  using Key = std::tuple<double, double, double, double, float>;

  bool IsNew(Point from, Point to) {
    return done_.emplace(from.x, from.y, to.x, to.y, static_cast<float>(from.z + to.z)).second;
  }

  void SampleEdge(Point from, Point to) {
    // An edge with fewer samples than this is not worth the walk that might rule it out.
    constexpr double kFewSamples = 4;
    const double length = Distance(from, to);
    if (length <= pitch_ || (length > kFewSamples * pitch_ && HasGroundBeyond(from, to))) return;
    if (ComesBefore(to, from)) std::swap(from, to);
    const std::optional<Zone::Stretch> within = bounds_.Clip(from, to);
    if (!within || !IsNew(from, to)) return;
    ForMultiples(std::max(within->enters * length, pitch_), within->leaves * length, pitch_,
                 [&](double along) { visit_(Lerp(from, to, along / length)); });
  }

  // All along the edge, on its right, which is away from its piece.
  bool HasGroundBeyond(Point from, Point to) const {
    const Point ahead = (to - from) * (8 * space_.tolerance() / Distance(from, to));
    const Point out = Perpendicular(ahead) * -1;
    const std::optional<Spot> beyond = space_.Stand(from + ahead + out);
    return beyond && space_.Walk(*beyond, to - ahead + out).arrived;
  }

  const Space& space_;
  Zone bounds_;
  double pitch_;
  absl::FunctionRef<void(Point)> visit_;
  absl::flat_hash_set<Key> done_;
};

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
  EdgeSampler edges(space, bounds, lattice.pitch / 2, visit);
  const uint32_t island = space.IslandOf(home);
  for (const Zone& piece : pieces) {
    const auto middle = space.Stand(Centroid(piece.core));
    if (middle && space.IslandOf(*middle) != island) continue;
    edges.Sample(piece);
    if (piece.core.size() > 2) SampleInside(piece, bounds, lattice, visit);
  }
}

}  // namespace wend
