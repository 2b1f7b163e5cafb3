#pragma once

#include <span>
#include <vector>

#include "worlds/grid/grid_space.h"

namespace wend {

// A grid whose ground varies in cost, or whose diagonals cost what a game says. Every free cell is
// a node, and a hop is one step. A smooth path is the cheapest run of steps, straightened wherever
// that costs no more.
class TerrainSpace final : public GridSpace {
 public:
  using GridSpace::GridSpace;

  bool directed() const override { return rules().charge_entered; }
  Box Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const override;
  Box Expand(NodeId node, const Point* came_from, Direction direction,
             std::vector<Hop>& hops) const override;
  double HopCost(const Spot& from, const Spot& to) const override;
  void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal, DrawStyle style,
            double cost_before, Polyline& line) const override;

 private:
  void AppendNodes(int tile, const CellBox& part, std::vector<NodeId>& nodes) const override;

  double LineCost(Point from, Point to) const override;
  // Of the steps along a line, under rules that are not the usual ones.
  double RunCost(Point from, Point to) const;

  // The cost of a unit of length in a cell of the world's own grid.
  double GroundCost(Cell cell) const { return footing().costs()[footing().world().AreaAt(cell)]; }

  // Infinite if the step cannot be taken.
  double StepCost(Cell from, Cell direction) const;
  // The same for one that can.
  double OpenStepCost(Cell from, Cell direction) const;

  StepRules rules() const { return steps() ? footing().world().step_rules() : StepRules(); }

  void DrawStraightened(std::span<const Spot> spots, double cost_before, Polyline& line) const;
};

}  // namespace wend
