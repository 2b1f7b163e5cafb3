#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "worlds/grid/grid_space.h"
#include "worlds/grid/lazy_tiles.h"

namespace wend {

// Steps over ground that all costs the same, through a simple subgoal graph (Uras, Koenig and
// Hernandez, 2013). A subgoal is a free cell diagonal to a wall's corner. Any cheapest path can be
// reordered into hops between subgoals, each of steps along a spine (a diagonal; for four-way
// moves, a column) and then straight ones. Hops are found by scanning words of bits.
class SubgoalSpace final : public GridSpace {
 public:
  SubgoalSpace(std::shared_ptr<const GridWorld> world, const Body& body, const Space* previous);

  Box Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const override;
  Box Expand(NodeId node, const Point* came_from, Direction direction,
             std::vector<Hop>& hops) const override;
  Point Obstruction(const Spot& from, const Spot& to) const override;
  double HopCost(const Spot& from, const Spot& to) const override;
  double ClearHopCost(const Spot& from, const Spot& to) const override;
  std::optional<size_t> FindTie(const Spot& start, std::vector<NodeId>& nodes, const Spot& goal,
                                size_t hop) const override;
  Bearing BearingOf(NodeId node, Point towards) const override;
  Bearings BearingsAfter(NodeId node, Point from, bool undisturbed) const override;
  std::unique_ptr<PatchCutter> CutPatches(std::span<const Guest> guests,
                                          Budget& budget) const override;
  void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal, DrawStyle style,
            double cost_before, Polyline& line) const override;

 private:
  void AppendNodes(int tile, const CellBox& part, std::vector<NodeId>& nodes) const override;

  // Each set of bits by rows, then by columns.
  struct ScanTile {
    std::array<TileBits, 2> walls;
    std::array<TileBits, 2> stops;  // Walls and subgoals.
  };
  using Layer = std::array<TileBits, 2> ScanTile::*;

  // Some steps in one direction.
  struct Leg {
    Cell direction;
    int count;
  };

  const ScanTile& TileAt(Cell cell) const;
  ScanTile MakeTile(int tile) const;
  bool IsIn(Layer layer, Cell cell) const;
  // Takes a diagonal step if it can, and keeps `tile` the one that holds `cell`.
  bool Step(Cell& cell, const ScanTile*& tile, Cell direction) const;

  // Steps from `from` in a straight `direction` to the first cell in `layer`; or, if that is past
  // `limit`, some number past it.
  // `tile` is the one that holds `from`.
  int Scan(Layer layer, const ScanTile& tile, Cell from, Cell direction, int limit) const;

  // Appends the hops from `from` that do not go back against `arrival`.
  Box Look(Cell from, Cell arrival, std::vector<Hop>& hops) const;
  class HopScan;

  // `offset` must be straight or diagonal.
  static Leg LegOf(Cell offset);
  // The way that a hop is walked.
  std::array<Leg, 2> LegsOf(Cell from, Cell to) const;
  // How many steps of a leg can be taken.
  int StepsAlong(Cell from, Leg leg) const;
  double StepCost(Cell direction) const;

  LazyTiles<ScanTile> tiles_;
};

}  // namespace wend
