#include "worlds/mesh/chunk.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <numbers>
#include <optional>
#include <tuple>

#include "search/disjoint_sets.h"
#include "worlds/mesh/floorplan.h"
#include "worlds/mesh/margin.h"
#include "worlds/mesh/walls.h"

namespace wend::mesh {
namespace {

std::pair<uint32_t, uint32_t> LineOf(const Fragments::Stretch& s) { return {s.face, s.line}; }

// Appends the sides of one edge of a fragment, which ends at `to`: a portal wherever a fragment on
// the other side of its line overlaps it, and walls between. Rounding keeps the order of points
// along a line, so both fragments find the same portal.
void AddSides(const Floorplan& plan, const Fragment& fragment, const Fragment::Edge& edge,
              Lattice to, std::vector<Side>& sides) {
  const auto along = [&edge](Lattice p) { return Dot(edge.heading, p); };
  absl::InlinedVector<Portal, 4> portals;
  const auto meet = [&](uint32_t face, uint32_t line, Lattice least, Lattice most) {
    const std::vector<Fragments::Stretch>& stretches =
        plan.FragmentsOf(face / kChunkFaces).stretches;
    const std::pair key(face, line);
    for (auto other = std::ranges::lower_bound(stretches, key, {}, LineOf);
         other != stretches.end() && LineOf(*other) == key; ++other) {
      const Lattice right = std::ranges::max(std::array{edge.from, least, other->to}, {}, along);
      const Lattice left = std::ranges::min(std::array{to, most, other->from}, {}, along);
      if (along(right) < along(left)) portals.push_back({right, left, other->region});
    }
  };
  const Surface& surface = plan.surface();
  if (edge.line >= Fragment::kFirstCut) {
    meet(fragment.face, edge.line ^ 1, edge.from, to);
  } else {
    for (const Surface::Edge* rim = &surface.edge(edge.line); rim->run == edge.line;
         rim = &surface.edge(rim->next)) {
      if (rim->twin == kNone) continue;
      const Surface::Edge& twin = surface.edge(rim->twin);
      meet(twin.face, twin.run, rim->from, twin.from);
    }
  }
  std::ranges::sort(portals, {}, [&](const Portal& portal) { return along(portal.right); });
  Lattice reached = edge.from;
  for (const Portal& portal : portals) {
    if (portal.right != reached) sides.push_back({reached, kNone});
    sides.push_back({portal.right, portal.beyond});
    reached = portal.left;
  }
  if (reached != to) sides.push_back({reached, kNone});
}

bool IsHairline(std::span<const Side> sides) {
  int64_t twice_area = 0;
  int64_t rim = 0;
  for (size_t i = 0; i < sides.size(); ++i) {
    const Lattice along = sides[(i + 1) % sides.size()].from - sides[i].from;
    twice_area += Cross(sides[i].from - sides.front().from, along);
    rim += int64_t{std::abs(along.x)} + std::abs(along.y);
  }
  return twice_area <= Floorplan::kRounding * rim;
}

std::optional<Corner> CornerAt(const Surface& surface, Lattice at,
                               const std::optional<Turn>& turn) {
  if (!turn) return std::nullopt;
  const bool pivot = turn->free_angle > 2 * std::numbers::pi - 1e-9;
  if (!pivot && (turn->free_angle < 3 || Cross(turn->in, turn->out) >= 0)) return std::nullopt;
  const NodeId node = surface.NameOf(turn->least_face, at);
  return pivot ? Corner{.at = at, .node = node} : Corner{at, -turn->in, turn->out, node};
}

}  // namespace

Fragments CutChunk(const Floorplan& plan, uint32_t chunk) {
  Fragments cut;
  cut.fragments.reserve(kChunkFaces);
  Margins margins(plan.inner(), plan.margin());
  std::vector<const Stencil*> stencils;
  for (uint32_t i = 0; i < kChunkFaces; ++i) {
    cut.first_fragments[i] = cut.fragments.size();
    const uint32_t face = chunk * kChunkFaces + i;
    if (face >= plan.surface().faces().size()) continue;
    stencils.clear();
    if (plan.margin() > 0) margins.StencilsOf(face, stencils);
    plan.overlay().StencilsOf(face, stencils);
    Carve(plan.surface(), face, stencils, plan.blocked(), cut.fragments);
    // It takes thousands of obstacles on these few faces to run out of numbers. The rest is wall.
    if (cut.fragments.size() > plan.most_regions()) cut.fragments.resize(plan.most_regions());
  }
  cut.first_fragments.back() = cut.fragments.size();
  cut.stretches.reserve(4 * cut.fragments.size());
  uint32_t region = plan.FirstRegion(chunk);
  for (const Fragment& fragment : cut.fragments) {
    for (size_t i = 0; i < fragment.edges.size(); ++i) {
      const Lattice to = fragment.edges[(i + 1) % fragment.edges.size()].from;
      cut.stretches.push_back(
          {fragment.face, fragment.edges[i].line, region, fragment.edges[i].from, to});
    }
    ++region;
  }
  std::ranges::sort(cut.stretches, {}, LineOf);
  return cut;
}

Outlines OutlineChunk(const Floorplan& plan, uint32_t chunk) {
  const std::vector<Fragment>& fragments = plan.FragmentsOf(chunk).fragments;
  Outlines done;
  done.sides.reserve(4 * fragments.size());
  absl::InlinedVector<size_t, 64> first_sides = {0};
  DisjointSets parts(fragments.size());
  for (const Fragment& fragment : fragments) {
    for (size_t i = 0; i < fragment.edges.size(); ++i) {
      const Lattice to = fragment.edges[(i + 1) % fragment.edges.size()].from;
      AddSides(plan, fragment, fragment.edges[i], to, done.sides);
    }
    for (const Side& side : std::span(done.sides).subspan(first_sides.back())) {
      if (side.beyond == kNone || plan.ChunkOf(side.beyond) != chunk) continue;
      parts.Join(first_sides.size() - 1, plan.IndexOf(side.beyond));
    }
    first_sides.push_back(done.sides.size());
  }
  const Partition partition = std::move(parts).Finish();
  done.part_count = partition.count;
  done.outlines.reserve(fragments.size());
  for (size_t i = 0; i < fragments.size(); ++i) {
    const std::span sides(done.sides.data() + first_sides[i], first_sides[i + 1] - first_sides[i]);
    done.outlines.push_back(
        {sides, fragments[i].face, partition.set_of[i], fragments[i].area, IsHairline(sides)});
  }
  return done;
}

Regions FinishChunk(const Floorplan& plan, uint32_t chunk) {
  const auto& [outlines, all_sides, part_count] = plan.OutlinesOf(chunk);
  const std::vector<std::optional<Turn>> turns = TurnsIn(plan, chunk);
  const std::optional<Turn>* turn = turns.data();
  Regions done;
  done.regions.reserve(outlines.size());
  done.portals.reserve(all_sides.size());  // So that they never move.
  done.corners.reserve(std::ranges::count_if(turns, [](const auto& t) { return t.has_value(); }));
  for (const Outline& outline : outlines) {
    const size_t first_portal = done.portals.size();
    const size_t first_corner = done.corners.size();
    const std::span<const Side> sides = outline.sides;
    LatticeBox bounds;
    const bool open = std::any_of(turn, turn + sides.size(), std::logical_not());
    for (size_t i = 0; i < sides.size(); ++i) {
      const auto [from, beyond] = sides[i];
      bounds.Include(from);
      if (const auto corner = CornerAt(plan.surface(), from, *turn++))
        done.corners.push_back(*corner);
      if (beyond != kNone)
        done.portals.push_back({from, sides[(i + 1) % sides.size()].from, beyond});
    }
    done.regions.push_back({std::span(done.portals).subspan(first_portal),
                            std::span(done.corners).subspan(first_corner), bounds, open});
  }
  return done;
}

std::vector<Join> JoinsOf(const Floorplan& plan, uint32_t chunk) {
  std::vector<Join> joins;
  for (const Outline& outline : plan.OutlinesOf(chunk).outlines) {
    for (const Side& side : outline.sides) {
      if (side.beyond == kNone || plan.ChunkOf(side.beyond) >= chunk) continue;
      joins.push_back({outline.part, plan.ChunkOf(side.beyond), plan.OutlineOf(side.beyond).part});
    }
  }
  std::ranges::sort(joins, {},
                    [](const Join& j) { return std::tuple(j.part, j.other_chunk, j.other_part); });
  return {joins.begin(), std::ranges::unique(joins).begin()};
}

}  // namespace wend::mesh
