#pragma once

#include <memory>
#include <span>
#include <vector>

#include "worlds/corner_graph.h"
#include "worlds/grid/grid_space.h"
#include "worlds/grid/lazy_tiles.h"
#include "worlds/grid/rectangles.h"

namespace wend {

// Smooth paths over ground that all costs the same. Its nodes are the corners of the walls grown by
// the body, and it sees through rectangles, a tile of which is cut when a sweep first enters it.
class CornerSpace final : public GridSpace {
 public:
  CornerSpace(std::shared_ptr<const GridWorld> world, const Body& body, const Space* previous);

  Point PointOf(NodeId node) const override;
  std::optional<Spot> SpotOf(NodeId node) const override;
  Box Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const override;
  Box Expand(NodeId node, const Point* came_from, Direction direction,
             std::vector<Hop>& hops) const override;
  Point Obstruction(const Spot& from, const Spot& to) const override;
  double HopCost(const Spot& from, const Spot& to) const override;
  bool costs_as_routed() const override { return true; }
  double ClearHopCost(const Spot& from, const Spot& to) const override;
  bool tangent_only() const override { return true; }
  bool MayBeTangent(NodeId node, Point towards) const override;
  float Lean(NodeId node, Point towards) const override;
  std::unique_ptr<PatchCutter> CutPatches(std::span<const Guest> guests,
                                          Budget& budget) const override;
  void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal, DrawStyle style,
            double cost_before, Polyline& line) const override;

  // As a RegionMap.
  static constexpr int kRounding = 0;
  Region RegionAt(uint32_t id) const {
    return TileAt(
        static_cast<int>(id >> Rectangles::kLocalBits))[id % (1 << Rectangles::kLocalBits)];
  }
  Point ToWorld(Lattice at) const { return frame().ToWorld(InCells(at)); }
  Lattice ToLattice(Point point) const;

 private:
  void AppendNodes(int tile, const CellBox& part, std::vector<NodeId>& nodes) const override;

  const Rectangles& TileAt(int tile) const {
    return tiles_.Get(tile,
                      [this](int made) { return Rectangles(footing(), lattice_margin(), made); });
  }
  // Whether a line must turn at `corner`, which juts from the direction `wall`.
  bool IsNeeded(const Point& from, const Point& corner, const Point& to, Cell wall) const;
  uint32_t RegionHolding(Lattice at) const;
  double unit_cost() const { return least_cost() * frame().cell_size / kLatticePerCell; }

  LazyTiles<Rectangles> tiles_;
};

}  // namespace wend
