#include "worlds/grid/corner_space.h"

#include <cmath>
#include <utility>

#include "worlds/corner_patches.h"
#include "worlds/grid/corner_nodes.h"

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
  const bool blocked = HitsWallInPassing(from.at, to.at) || !IsClear(from.at, to.at);
  return blocked ? kInfinity : ClearHopCost(from, to);
}

double CornerSpace::ClearHopCost(const Spot& from, const Spot& to) const {
  const Lattice offset = to.at - from.at;
  return unit_cost() * std::sqrt(static_cast<double>(Dot(offset, offset)));
}

Point CornerSpace::Obstruction(const Spot& from, const Spot& to) const {
  return Lerp(from.point, to.point, std::min(HopShare(from.at, to.at), 1.));
}

bool CornerSpace::MayBeTangent(NodeId node, Point towards) const {
  return CornerGraph(*this, unit_cost()).MayBeTangent(CornerOf(node, lattice_margin()), towards);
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
  line.Resize(first + nodes.size() + 2);
  const std::span<Point> points = std::span(line.points).subspan(first);
  points.front() = start.point;
  for (size_t i = 0; i < nodes.size(); ++i) points[i + 1] = PointOf(nodes[i]);
  points.back() = goal.point;
  size_t size = 1;
  for (size_t i = 1; i <= nodes.size(); ++i) {
    if (IsNeeded(points[size - 1], points[i], points[i + 1], WallOf(nodes[i - 1]))) {
      points[size++] = points[i];
    }
  }
  if (goal.point != points[size - 1]) points[size++] = goal.point;
  line.Resize(first + size);
  line.CostByLength(first, cost_before, least_cost());
}

inline bool CornerSpace::IsNeeded(const Point& from, const Point& corner, const Point& to,
                                  Cell wall) const {
  if (IsOnTheWay(from, corner, to, kTouch * frame().cell_size)) return false;
  const double side = Cross(corner - from, {1. * wall.x, 1. * wall.y});
  const double bend = side * Cross(corner - from, to - from);
  if (bend >= 0) return bend > 0 || corner != from;
  // Sums of floats cannot tell a slight bend away from a corner from no bend at all.
  return !IsClear(ToLattice(from), ToLattice(to));
}

Lattice CornerSpace::ToLattice(Point point) const { return NearestLattice(frame().ToCells(point)); }

uint32_t CornerSpace::RegionHolding(Lattice at) const {
  const Cell cell = CellOf(at - Lattice{lattice_margin(), lattice_margin()});
  const int tile = footing().tiling().TileAt(cell);
  return tile << Rectangles::kLocalBits | TileAt(tile).Locate(at, InTile(cell.y));
}

}  // namespace wend
