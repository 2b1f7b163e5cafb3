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
  constexpr size_t kFew = 32;  // So many are quicker to look through than to hash.
  absl::InlinedVector<uint32_t, kFew> queue = {first};
  absl::flat_hash_set<uint32_t> later;
  const auto is_new = [&](uint32_t face) {
    const auto few = queue.begin() + std::min(queue.size(), kFew);
    return std::find(queue.begin(), few, face) == few &&
           (queue.size() < kFew || later.insert(face).second);
  };
  for (size_t i = 0; i < queue.size(); ++i) {
    if (visit(queue[i])) return true;
    for (const Surface::Edge& edge : surface.EdgesOf(queue[i])) {
      if (edge.twin == kNone || !passes(edge.from, surface.EndOf(edge))) continue;
      if (const uint32_t beyond = surface.edge(edge.twin).face; is_new(beyond))
        queue.push_back(beyond);
    }
  }
  return false;
}

// Whether all of a face is near this one wall, which spares a huge body a long search.
bool Buries(Lattice from, Lattice to, double margin, std::span<const Surface::Edge> face) {
  return std::ranges::all_of(face, [&](const Surface::Edge& edge) {
    const Point p = AsPoint(edge.from);
    return Distance(p, NearestOnSegment(p, AsPoint(from), AsPoint(to))) < margin;
  });
}

// The corners of the margin's edge at a turn, in the walls' order. Those between two strips that
// would otherwise leave a gap, or overlap by a hair, are shared by both.
Ring MarginAt(Lattice at, const Turn& turn, double margin) {
  constexpr double kHair = 1e-3;
  const double jut = std::min(turn.free_angle - std::numbers::pi, std::numbers::pi);
  const Point start = LeftOf(AsPoint(turn.in)) * margin;
  Ring edge;
  const auto add = [&](Point offset) { edge.push_back(Rounded(AsPoint(at) + offset)); };
  const bool pivot = jut == std::numbers::pi;
  if (jut > -kHair) ForEachArcCorner(start, -jut, add);
  if (jut <= -kHair) add(start);
  if (jut <= -kHair || pivot) add(LeftOf(AsPoint(turn.out)) * margin);
  return edge;
}

// The hull of `points` and `foot`, which is on a wall.
Stencil StencilRound(Lattice foot, Ring points, double margin) {
  points.push_back(foot);
  const Ring outline = HullOf(std::move(points));
  if (outline.size() < 3) return {};
  Stencil stencil = Stencil::Inside(outline, kWall);
  // The sides that stay walls cut first. The others then cut only what neighbours cover.
  std::ranges::stable_partition(stencil.sides, [&](const HalfPlane& side) {
    const double depth = static_cast<double>(side.Depth(foot)) / Length(AsPoint(side.heading));
    return std::abs(depth - margin) < kArcExcess * margin;
  });
  return stencil;
}

// Whether a stencil of a wall on the face `source` counts on `face`.
bool CountsOn(const Surface& surface, const Stencil& stencil, uint32_t source, uint32_t face) {
  const auto touches = [&stencil](Lattice a, Lattice b) { return stencil.Touches(a, b); };
  const auto is_face = [face](uint32_t reached) { return reached == face; };
  return stencil.bounds.Overlaps(surface.faces()[face].bounds) &&
         stencil.MayOverlap(surface, face) && Spread(surface, source, touches, is_face);
}

}  // namespace

void Margins::StencilsOf(uint32_t face, std::vector<const Stencil*>& stencils) {
  const Surface& surface = plan_.surface();
  const LatticeBox reach = surface.faces()[face].bounds.Grown(margin_ * (1 + kArcExcess) + 1);
  const auto near = [&](Lattice a, Lattice b) {
    return reach.Overlaps(LatticeBox::Spanning(a, b));
  };
  absl::InlinedVector<const Stencil*, 16> strips;
  absl::InlinedVector<const Stencil*, 16> fans;
  const bool buried = Spread(surface, face, near, [&](uint32_t source) {
    for (auto [region, end] = plan_.RegionsOf(source); region < end; ++region) {
      const std::span<const Side> sides = plan_.SidesOf(region);
      for (uint32_t i = 0; i < sides.size(); ++i) {
        if (sides[i].beyond != kNone) continue;
        const Lattice to = sides[(i + 1) % sides.size()].from;
        if (!near(sides[i].from, to)) continue;
        if (Buries(sides[i].from, to, margin_, surface.EdgesOf(face))) return true;
        const auto& [strip, fan] = CoverOf(region, i);
        if (CountsOn(surface, strip, source, face)) strips.push_back(&strip);
        if (CountsOn(surface, fan, source, face)) fans.push_back(&fan);
      }
    }
    return false;
  });
  if (buried) return stencils.push_back(&everywhere_);
  // Strips first: their long edges make fewer fragments.
  stencils.append_range(strips);
  stencils.append_range(fans);
}

const Margins::Cover& Margins::CoverOf(uint32_t region, uint32_t side) {
  const std::span<const Side> sides = plan_.SidesOf(region);
  const auto [entry, is_new] = covers_.try_emplace(&sides[side]);
  Cover& cover = entry->second;
  if (!is_new) return cover;
  const Turn first = *TurnAt(plan_, region, side);
  const Turn last = *TurnAt(plan_, region, (side + 1) % sides.size());
  const Lattice from = sides[side].from;
  const Lattice to = from + first.out;
  Ring fan = MarginAt(to, last, margin_);
  // A wall that a shape has cut ends at rounded points, a hair off the true line. The strip reaches
  // behind it, or a sliver of ground would be left there.
  constexpr double kBehind = 4;
  const Point along = AsPoint(first.out) * (kBehind / Length(AsPoint(first.out)));
  const Point back = Perpendicular(along) * -1;
  cover.strip = StencilRound(
      to,
      {from, Rounded(AsPoint(from) + back - along), Rounded(AsPoint(to) + back + along),
       fan.front(), MarginAt(from, first, margin_).back()},
      margin_);
  if (last.free_angle > std::numbers::pi) cover.fan = StencilRound(to, std::move(fan), margin_);
  return cover;
}

}  // namespace wend::mesh
