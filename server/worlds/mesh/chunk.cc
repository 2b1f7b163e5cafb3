#include "worlds/mesh/chunk.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <optional>
#include <tuple>

#include "search/disjoint_sets.h"
#include "worlds/mesh/floorplan.h"
#include "worlds/mesh/margin.h"
#include "worlds/mesh/walls.h"

namespace wend::mesh {
namespace {

std::pair<uint32_t, uint32_t> LineOf(const Cells::Stretch& s) { return {s.face, s.line}; }

// Appends the sides of one edge of a cell, which ends at `to`: a portal wherever a cell on the
// other side of its line overlaps it, and walls between. Rounding keeps the order of points along a
// line, so both cells find the same portal.
void AddSides(const Floorplan& plan, const Cell& cell, const Cell::Edge& edge, Lattice to,
              std::vector<Side>& sides) {
  const auto along = [&edge](Lattice p) { return Dot(edge.heading, p); };
  absl::InlinedVector<Portal, 4> portals;
  const auto meet = [&](uint32_t face, uint32_t line, Lattice least, Lattice most) {
    const std::vector<Cells::Stretch>& stretches = plan.CellsOf(face / kChunkFaces).stretches;
    const std::pair key(face, line);
    for (auto other = std::ranges::lower_bound(stretches, key, {}, LineOf);
         other != stretches.end() && LineOf(*other) == key; ++other) {
      const Lattice right = std::ranges::max(std::array{edge.from, least, other->to}, {}, along);
      const Lattice left = std::ranges::min(std::array{to, most, other->from}, {}, along);
      if (along(right) < along(left)) portals.push_back({right, left, other->region});
    }
  };
  const Surface& surface = plan.surface();
  if (edge.line >= Cell::kFirstCut) {
    meet(cell.face, edge.line ^ 1, edge.from, to);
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

std::optional<Corner> CornerAt(const Surface& surface, Lattice at,
                               const std::optional<Turn>& turn) {
  if (!turn) return std::nullopt;
  const bool pivot = turn->free_angle > 2 * std::numbers::pi - 1e-9;
  if (!pivot && (turn->free_angle < 3 || Cross(turn->in, turn->out) >= 0)) return std::nullopt;
  const NodeId node = surface.NameOf(turn->least_face, at);
  return pivot ? Corner{.at = at, .node = node} : Corner{at, -turn->in, turn->out, node};
}

}  // namespace

Cells CutChunk(const Floorplan& plan, uint32_t chunk) {
  Cells cut;
  cut.cells.reserve(kChunkFaces);
  Margins margins(plan.inner(), plan.margin());
  std::vector<const Stencil*> stencils;
  for (uint32_t i = 0; i < kChunkFaces; ++i) {
    cut.first_cells[i] = cut.cells.size();
    const uint32_t face = chunk * kChunkFaces + i;
    if (face >= plan.surface().faces().size()) continue;
    stencils.clear();
    if (plan.margin() > 0) margins.StencilsOf(face, stencils);
    plan.overlay().StencilsOf(face, stencils);
    Carve(plan.surface(), face, stencils, plan.blocked(), cut.cells);
    // It takes thousands of obstacles on these few faces to run out of numbers. The rest is wall.
    if (cut.cells.size() > plan.most_regions()) cut.cells.resize(plan.most_regions());
  }
  cut.first_cells.back() = cut.cells.size();
  cut.stretches.reserve(4 * cut.cells.size());
  uint32_t region = plan.FirstRegion(chunk);
  for (const Cell& cell : cut.cells) {
    for (size_t i = 0; i < cell.edges.size(); ++i) {
      const Lattice to = cell.edges[(i + 1) % cell.edges.size()].from;
      cut.stretches.push_back({cell.face, cell.edges[i].line, region, cell.edges[i].from, to});
    }
    ++region;
  }
  std::ranges::sort(cut.stretches, {}, LineOf);
  return cut;
}

Outlines OutlineChunk(const Floorplan& plan, uint32_t chunk) {
  const std::vector<Cell>& cells = plan.CellsOf(chunk).cells;
  Outlines done;
  done.sides.reserve(4 * cells.size());
  absl::InlinedVector<size_t, 64> first_sides = {0};
  DisjointSets parts(cells.size());
  for (const Cell& cell : cells) {
    for (size_t i = 0; i < cell.edges.size(); ++i) {
      const Lattice to = cell.edges[(i + 1) % cell.edges.size()].from;
      AddSides(plan, cell, cell.edges[i], to, done.sides);
    }
    for (const Side& side : std::span(done.sides).subspan(first_sides.back())) {
      if (side.beyond == kNone || plan.ChunkOf(side.beyond) != chunk) continue;
      parts.Join(first_sides.size() - 1, plan.IndexOf(side.beyond));
    }
    first_sides.push_back(done.sides.size());
  }
  const Partition partition = std::move(parts).Finish();
  done.part_count = partition.count;
  done.outlines.reserve(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    const std::span sides(done.sides.data() + first_sides[i], first_sides[i + 1] - first_sides[i]);
    done.outlines.push_back({sides, cells[i].face, partition.set_of[i], cells[i].area});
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
    for (size_t i = 0; i < sides.size(); ++i) {
      const auto [from, beyond] = sides[i];
      bounds.Include(from);
      if (const auto corner = CornerAt(plan.surface(), from, *turn++))
        done.corners.push_back(*corner);
      if (beyond != kNone)
        done.portals.push_back({from, sides[(i + 1) % sides.size()].from, beyond});
    }
    done.regions.push_back({std::span(done.portals).subspan(first_portal),
                            std::span(done.corners).subspan(first_corner), bounds});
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
  return {joins.begin(), std::unique(joins.begin(), joins.end())};
}

}  // namespace wend::mesh
