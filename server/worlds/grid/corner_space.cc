#include "worlds/grid/corner_space.h"

#include <bit>
#include <cmath>
#include <utility>

#include "worlds/corner_patches.h"

namespace wend {

CornerSpace::CornerSpace(std::shared_ptr<const GridWorld> world, const Body& body,
                         const Space* previous)
    : GridSpace(std::move(world), body, previous),
      tiles_(footing().tiling().count(), MemberOf(previous, &CornerSpace::tiles_),
             footing().stale_tiles()) {}

void CornerSpace::AppendNodes(int tile, const CellBox& part, std::vector<NodeId>& nodes) const {
  const Window window(footing(), tile);
  for (const Cell wall : kDiagonals) {
    ForEachMarked(
        part, [&](int row) { return static_cast<uint64_t>(window.BesideCorner(row, wall)); },
        [&](Cell cell) { nodes.push_back(CornerNode(cell, wall)); });
  }
}

Point CornerSpace::PointOf(NodeId node) const {
  const Cell cell = CellOf(node);
  const Cell wall = WallOf(node);
  const double out = .5 - footing().margin();
  return frame().ToWorld({cell.x + .5 + wall.x * out, cell.y + .5 + wall.y * out});
}

std::optional<Spot> CornerSpace::SpotOf(NodeId node) const {
  return Adopt({PointOf(node), CornerOf(node, lattice_margin()).at});
}

Box CornerSpace::Attach(const Spot& spot, Direction /*direction*/, std::vector<Hop>& hops) const {
  return CornerGraph(*this, unit_cost())
      .Attach({spot.point, spot.at, RegionHolding(spot.at)}, hops);
}

Box CornerSpace::Expand(NodeId node, const Point* came_from, Direction /*direction*/,
                        std::vector<Hop>& hops) const {
  const Corner corner = CornerOf(node, lattice_margin());
  return CornerGraph(*this, unit_cost()).Expand(corner, RegionHolding(corner.at), came_from, hops);
}

double CornerSpace::HopCost(const Spot& from, const Spot& to) const {
  const Lattice offset = to.at - from.at;
  if (!IsClear(from.at, to.at)) return kInfinity;
  return unit_cost() * std::sqrt(static_cast<double>(Dot(offset, offset)));
}

Point CornerSpace::Obstruction(const Spot& from, const Spot& to) const {
  return Lerp(from.point, to.point, std::min(HopShare(from.at, to.at), 1.));
}

float CornerSpace::Lean(NodeId node, Point towards) const {
  return CornerGraph(*this, unit_cost()).Lean(CornerOf(node, lattice_margin()), towards);
}

std::unique_ptr<PatchCutter> CornerSpace::CutPatches(std::span<const Guest> guests,
                                                     Budget& budget) const {
  std::vector<uint32_t> regions;
  for (int tile = 0; tile < footing().tiling().count(); ++tile) {
    for (uint32_t local = 0; local < TileAt(tile).size(); ++local) {
      regions.push_back(tile << Rectangles::kLocalBits | local);
    }
  }
  return CutCornerPatches(
      *this, regions, [this](const Spot& spot) { return RegionHolding(spot.at); }, unit_cost(),
      guests, budget);
}

void CornerSpace::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                       DrawStyle /*style*/, double cost_before, Polyline& line) const {
  const size_t first = line.points.size();
  const double touch = kTouch * frame().cell_size;
  line.Append(start.point, cost_before);
  Point next = nodes.empty() ? goal.point : PointOf(nodes.front());
  for (size_t i = 0; i <= nodes.size(); ++i) {
    const Point last = line.points.back();
    const Point point = next;
    if (i < nodes.size()) {
      next = i + 1 < nodes.size() ? PointOf(nodes[i + 1]) : goal.point;
      // Sums of floats cannot tell a slight bend away from a corner from no bend at all.
      const Cell wall = WallOf(nodes[i]);
      const double side = Cross(point - last, {1. * wall.x, 1. * wall.y});
      if (side * Cross(point - last, next - point) < 0 &&
          IsClear(ToLattice(last), ToLattice(next))) {
        continue;
      }
    }
    line.Extend(first, point, line.costs.back() + least_cost() * Distance(last, point), touch);
  }
}

Lattice CornerSpace::ToLattice(Point point) const { return NearestLattice(frame().ToCells(point)); }

uint32_t CornerSpace::RegionHolding(Lattice at) const {
  const Cell cell = CellOf(at - Lattice{lattice_margin(), lattice_margin()});
  const int tile = footing().tiling().TileAt(cell);
  return tile << Rectangles::kLocalBits | TileAt(tile).Locate(at, InTile(cell.y));
}

}  // namespace wend
