#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "geometry/lattice.h"
#include "worlds/grid/cells.h"
#include "worlds/grid/footing.h"
#include "worlds/grid/grid_islands.h"
#include "worlds/grid/grid_world.h"
#include "worlds/space.h"

namespace wend {

// Lattice units to a cell of a footing.
inline constexpr int kLatticeShift = 15;
inline constexpr int kLatticePerCell = 1 << kLatticeShift;

inline Cell CellOf(Lattice at) { return {at.x >> kLatticeShift, at.y >> kLatticeShift}; }
inline Lattice LatticeOf(Cell cell, int within) {
  return {cell.x * kLatticePerCell + within, cell.y * kLatticePerCell + within};
}
inline Point InCells(Lattice at) { return Point{1. * at.x, 1. * at.y} * (1. / kLatticePerCell); }

inline Lattice NearestLattice(Point cells) {
  return {static_cast<int32_t>(std::lrint(cells.x * kLatticePerCell)),
          static_cast<int32_t>(std::lrint(cells.y * kLatticePerCell))};
}

inline NodeId NodeOf(Cell cell) { return NodeId{static_cast<uint32_t>(cell.y)} << 16 | cell.x; }
inline Cell CellOf(NodeId node) {
  return {static_cast<int>(node & 0xffff), static_cast<int>(node >> 16 & 0xffff)};
}

// Where a body can stand and slide on a grid; its subclasses add a graph. For steps a body stands
// on cell centres only. For smooth paths it stands anywhere at least the margin from a wall.
//
// On the lattice the margin is kept a unit above zero and a unit under half a cell. So a corridor
// that the body just fits has some width, and walls that touch at a corner leave no gap.
class GridSpace : public Space {
 public:
  GridSpace(std::shared_ptr<const GridWorld> world, const Body& body, const Space* previous);

  const Footing& footing() const { return footing_; }

  std::optional<Spot> Stand(Point point) const final;
  std::vector<Spot> TwinsOf(const Spot& spot) const final;
  std::optional<Spot> Adopt(const Spot& spot) const final;
  void Survey(Point point, double reach, Surveyor surveyor) const final;
  bool MaySnap(Point from, const Spot& to) const final;
  double tolerance() const final { return touch_ * frame().cell_size; }
  uint32_t IslandOf(const Spot& spot) const final { return islands_.IslandOf(CellOf(spot.at)); }
  Stride Walk(const Spot& from, Point towards) const final;

  void Pieces(const Box& bounds, std::vector<Zone>& pieces) const final;
  void Rim(const Zone& zone, std::vector<Spot>& spots) const final;
  std::optional<Spot> Approach(const Spot& from, const Zone& zone) const final;

  std::optional<double> Skirt(const Box& box, std::vector<Spot>& spots) const final;

  std::vector<NodeId> Nodes() const final;
  bool NodesIn(const Box& bounds, std::vector<NodeId>& nodes) const final;

  // These suit a graph whose nodes are cells.
  Point PointOf(NodeId node) const override { return frame().CentreOf(CellOf(node)); }
  std::optional<Spot> SpotOf(NodeId node) const override;

  bool costs_as_routed() const override { return steps_; }
  bool ids_fix_shapes() const final { return true; }
  double Estimate(Point from, Point to) const final;

 protected:
  // That member of `space`, or null if it is null or of another class.
  template <typename Class, typename Member>
  static const Member* MemberOf(const Space* space, Member Class::* member) {
    const auto* same = dynamic_cast<const Class*>(space);
    return same != nullptr ? &(same->*member) : nullptr;
  }

  const GridFrame& frame() const { return footing_.frame(); }
  bool steps() const { return steps_; }
  bool four_way() const { return four_way_; }
  int lattice_margin() const { return lattice_margin_; }
  double least_cost() const { return least_cost_; }  // Of a world unit of length.

  Spot CentreSpot(Cell cell) const {
    return {frame().CentreOf(cell), LatticeOf(cell, kLatticePerCell / 2)};
  }
  bool FitsAt(Lattice at) const;
  // The share of the way at which a hop meets a wall, or infinity.
  double HopShare(Lattice from, Lattice to) const {
    return StopShare(InCells(from), InCells(to), kTouch / 2);
  }
  bool IsClear(Lattice from, Lattice to) const { return HopShare(from, to) == kInfinity; }

  // Whether one of a few points along a long line is well inside a wall. Most long lines that are
  // blocked are found out so, far sooner than by following them.
  bool HitsWallInPassing(Lattice from, Lattice to) const {
    constexpr int kShortest = 16 * kLatticePerCell;
    constexpr int kSkin = 64;
    const Lattice whole = to - from;
    if (std::abs(whole.x) < kShortest && std::abs(whole.y) < kShortest) return false;
    constexpr int kParts = 7;
    const Lattice part = {whole.x / kParts, whole.y / kParts};
    uint64_t hit = 0;
    for (int i = 1; i < kParts; ++i) {
      from = from + part;
      const Cell cell = CellOf(from - Lattice{kSkin, kSkin});
      hit |= static_cast<uint64_t>(cell == CellOf(from + Lattice{kSkin, kSkin})) &
             static_cast<uint64_t>(!footing_.IsFree(cell));
    }
    return hit != 0;
  }

  // Appends the nodes of the cells of `part`, which lies in `tile`.
  virtual void AppendNodes(int tile, const CellBox& part, std::vector<NodeId>& nodes) const = 0;

  // The cost of a straight line that is clear.
  virtual double LineCost(Point from, Point to) const { return least_cost_ * Distance(from, to); }

 private:
  double StopShare(Point from, Point to, double touch) const;
  std::optional<Spot> StandAnywhere(Point point) const;

  // Shows `visit` the pieces, in cell units, that start in one word of the footing.
  template <typename Visit>
  void ForEachPiece(int column, int y, const Visit& visit) const;

  Footing footing_;
  GridIslands islands_;
  bool steps_;
  bool four_way_;
  int lattice_margin_;
  double least_cost_;
  double touch_;  // In cells.
};

}  // namespace wend
