#include "worlds/mesh/margin.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "worlds/mesh/arc.h"
#include "worlds/mesh/walls.h"

namespace wend::mesh {
namespace {

// Calls visit(face) for `first` and each face joined to it by edges that `passes` accepts, nearest
// first, until that returns true. Returns whether it did.
template <typename Passes, typename Visit>
bool Spread(const Surface& surface, uint32_t first, const Passes& passes, const Visit& visit) {
  absl::InlinedVector<uint32_t, 16> queue = {first};
  absl::flat_hash_set<uint32_t> queued;
  for (size_t i = 0; i < queue.size(); ++i) {
    if (visit(queue[i])) return true;
    for (const Surface::Edge& edge : surface.EdgesOf(queue[i])) {
      if (edge.twin == kNone || !passes(edge.from, surface.EndOf(edge))) continue;
      const uint32_t beyond = surface.edge(edge.twin).face;
      if (beyond != first && queued.insert(beyond).second) queue.push_back(beyond);
    }
  }
  return false;
}

class MarginFinder {
 public:
  MarginFinder(const Floorplan& plan, uint32_t face, double margin)
      : plan_(plan),
        surface_(plan.surface()),
        face_(face),
        margin_(margin),
        reach_(surface_.faces()[face].bounds.Grown(margin * (1 + kArcExcess) + 1)) {}

  std::vector<Stencil> Run() && {
    const auto near = [this](Lattice a, Lattice b) {
      return reach_.Overlaps(LatticeBox::Spanning(a, b));
    };
    const bool buried = Spread(surface_, face_, near, [&](uint32_t source) {
      for (auto [region, end] = plan_.RegionsOf(source); region < end; ++region) {
        const std::span<const Side> sides = plan_.SidesOf(region);
        for (uint32_t i = 0; i < sides.size(); ++i) {
          const uint32_t next = (i + 1) % sides.size();
          if (sides[i].beyond != kNone || !near(sides[i].from, sides[next].from)) continue;
          if (Buries(sides[i].from, sides[next].from)) return true;
          AddWall(source, sides[i].from, *TurnAt(plan_, region, i), *TurnAt(plan_, region, next));
        }
      }
      return false;
    });
    if (buried) return {Stencil{.bounds = reach_}};
    // Strips first: their long edges make fewer cells.
    strips_.insert(strips_.end(), fans_.begin(), fans_.end());
    return std::move(strips_);
  }

 private:
  // Whether all of the face is near this one wall, which spares a huge body a long search.
  bool Buries(Lattice from, Lattice to) const {
    return std::ranges::all_of(surface_.EdgesOf(face_), [&](const Surface::Edge& edge) {
      const Point p = Loose(edge.from);
      return Distance(p, NearestOnSegment(p, Loose(from), Loose(to))) < margin_;
    });
  }

  // The corners of the margin's edge at a turn, in the walls' order. Those between two strips that
  // would otherwise leave a gap, or overlap by a hair, are shared by both.
  Ring EdgeAt(Lattice at, const Turn& turn) const {
    constexpr double kHair = 1e-3;
    const double jut = std::min(turn.free_angle - std::numbers::pi, std::numbers::pi);
    const Point start = LeftOf(Loose(turn.in)) * margin_;
    Ring edge;
    const auto add = [&](Point offset) { edge.push_back(Rounded(Loose(at) + offset)); };
    const bool pivot = jut == std::numbers::pi;
    if (jut > -kHair) ForEachArcCorner(start, -jut, add);
    if (jut <= -kHair) add(start);
    if (jut <= -kHair || pivot) add(LeftOf(Loose(turn.out)) * margin_);
    return edge;
  }

  void AddWall(uint32_t source, Lattice from, const Turn& first, const Turn& last) {
    const Lattice to = from + first.out;
    Ring fan = EdgeAt(to, last);
    Add(source, to, {from, fan.front(), EdgeAt(from, first).back()}, strips_);
    if (last.free_angle > std::numbers::pi) Add(source, to, std::move(fan), fans_);
  }

  // Adds the hull of `points` and `foot`, which is on a wall of the face `source`, if it counts.
  void Add(uint32_t source, Lattice foot, Ring points, std::vector<Stencil>& stencils) const {
    points.push_back(foot);
    const Ring outline = HullOf(std::move(points));
    if (outline.size() < 3) return;
    Stencil stencil = Stencil::Inside(outline, kWall);
    if (!stencil.bounds.Overlaps(surface_.faces()[face_].bounds)) return;
    const auto touches = [&stencil](Lattice a, Lattice b) { return stencil.Touches(a, b); };
    if (!Spread(surface_, source, touches, [this](uint32_t face) { return face == face_; })) return;
    // The sides that stay walls cut first. The others then cut only what neighbours cover.
    std::stable_partition(stencil.sides.begin(), stencil.sides.end(), [&](const HalfPlane& side) {
      const double depth = static_cast<double>(side.Depth(foot)) / Length(Loose(side.heading));
      return std::abs(depth - margin_) < kArcExcess * margin_;
    });
    stencils.push_back(std::move(stencil));
  }

  const Floorplan& plan_;
  const Surface& surface_;
  uint32_t face_;
  double margin_;
  LatticeBox reach_;
  std::vector<Stencil> strips_;
  std::vector<Stencil> fans_;
};

}  // namespace

std::vector<Stencil> MarginsOver(const Floorplan& plan, uint32_t face, double margin) {
  return MarginFinder(plan, face, margin).Run();
}

}  // namespace wend::mesh
