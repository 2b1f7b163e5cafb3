#include "worlds/mesh/chunk.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <optional>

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

std::optional<Corner> CornerAt(const Floorplan& plan, uint32_t region, uint32_t side, Lattice at) {
  const std::optional<Turn> turn = TurnAt(plan, region, side);
  if (!turn) return std::nullopt;
  const bool pivot = turn->free_angle > 2 * std::numbers::pi - 1e-9;
  if (!pivot && (turn->free_angle < 3 || Cross(turn->in, turn->out) >= 0)) return std::nullopt;
  const NodeId node = plan.surface().NameOf(turn->least_face, at);
  return pivot ? Corner{.at = at, .node = node} : Corner{at, -turn->in, turn->out, node};
}

}  // namespace

Cells CutChunk(const Floorplan& plan, uint32_t chunk) {
  Cells cut;
  cut.cells.reserve(kChunkFaces);
  std::vector<const Stencil*> stencils;
  for (uint32_t i = 0; i < kChunkFaces; ++i) {
    cut.first_cells[i] = cut.cells.size();
    const uint32_t face = chunk * kChunkFaces + i;
    if (face >= plan.surface().faces().size()) continue;
    const std::vector<Stencil> margins =
        plan.margin() > 0 ? MarginsOver(plan.inner(), face, plan.margin()) : std::vector<Stencil>();
    stencils.clear();
    for (const Stencil& margin : margins) stencils.push_back(&margin);
    plan.overlay().StencilsOf(face, stencils);
    Carve(plan.surface(), face, stencils, plan.blocked(), cut.cells);
    // It takes thousands of obstacles on these few faces to run out of numbers. The rest is wall.
    if (cut.cells.size() > plan.most_regions()) cut.cells.resize(plan.most_regions());
  }
  cut.first_cells.back() = cut.cells.size();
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
  Outlines outlines;
  outlines.rooms.reserve(cells.size());
  outlines.sides.reserve(4 * cells.size());
  DisjointSets parts(cells.size());
  for (const Cell& cell : cells) {
    const auto first = static_cast<uint32_t>(outlines.sides.size());
    for (size_t i = 0; i < cell.edges.size(); ++i) {
      const Lattice to = cell.edges[(i + 1) % cell.edges.size()].from;
      AddSides(plan, cell, cell.edges[i], to, outlines.sides);
    }
    for (const Side& side : std::span(outlines.sides).subspan(first)) {
      if (side.beyond == kNone || plan.ChunkOf(side.beyond) != chunk) continue;
      parts.Join(outlines.rooms.size(), plan.IndexOf(side.beyond));
    }
    const auto count = static_cast<uint32_t>(outlines.sides.size() - first);
    outlines.rooms.push_back({first, count, cell.face, 0, cell.area});
  }
  const Partition partition = std::move(parts).Finish();
  for (size_t i = 0; i < cells.size(); ++i) outlines.rooms[i].part = partition.set_of[i];
  outlines.part_count = partition.count;
  return outlines;
}

Regions FinishChunk(const Floorplan& plan, uint32_t chunk) {
  const Outlines& outlines = plan.OutlinesOf(chunk);
  Regions done;
  done.regions.reserve(outlines.rooms.size());
  done.portals.reserve(outlines.sides.size());  // So that they never move.
  done.corners.reserve(outlines.sides.size());
  uint32_t region = plan.FirstRegion(chunk);
  for (const Outlines::Room& room : outlines.rooms) {
    const size_t first_portal = done.portals.size();
    const size_t first_corner = done.corners.size();
    const std::span<const Side> sides = plan.SidesOf(region);
    LatticeBox bounds;
    for (uint32_t i = 0; i < sides.size(); ++i) {
      const auto [from, beyond] = sides[i];
      bounds.Include(from);
      if (const auto corner = CornerAt(plan, region, i, from)) done.corners.push_back(*corner);
      if (beyond == kNone) continue;
      done.portals.push_back({from, sides[(i + 1) % sides.size()].from, beyond});
      if (plan.ChunkOf(beyond) >= chunk) continue;
      done.joins.push_back({room.part, plan.ChunkOf(beyond), plan.RoomAt(beyond).part});
    }
    done.regions.push_back({std::span(done.portals).subspan(first_portal),
                            std::span(done.corners).subspan(first_corner), bounds});
    ++region;
  }
  std::ranges::sort(done.joins);
  done.joins.erase(std::unique(done.joins.begin(), done.joins.end()), done.joins.end());
  return done;
}

}  // namespace wend::mesh
