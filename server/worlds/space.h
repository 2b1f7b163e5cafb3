#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "geometry/box.h"
#include "geometry/lattice.h"
#include "geometry/lean.h"
#include "geometry/point.h"
#include "geometry/zone.h"
#include "worlds/mover.h"
#include "worlds/polyline.h"

namespace wend {

// A place where a body fits. `at` and `piece` mean something only to the space that made the spot.
struct Spot {
  Point point;
  Lattice at;          // The point in the space's own exact coordinates.
  uint32_t piece = 0;  // The convex piece, or the node, that holds it.
};

inline bool SamePlace(const Spot& one, const Spot& other) {
  return one.at == other.at && one.piece == other.piece;
}

// Names a node of a space's sparse graph. The same place has the same id in every version of a
// world. The top bit is clear: links use it.
using NodeId = uint64_t;

// A direct move to or from a node.
struct Hop {
  NodeId node;
  double cost;
  float lean = 0;  // At the node, towards the hop's other end. Set by Attach only.
};

// A spot that acts as a node.
struct Guest {
  Spot spot;
  NodeId node;
};

class Budget;
class PatchCutter;

// Whether hops are wanted away from a place, or into it. They differ only in directed spaces.
enum class Direction { kOut, kIn };

// How far a body got along a straight line.
struct Stride {
  Spot end;
  bool arrived = false;
  double cost = 0;
};

// Which points a path is given as.
struct DrawStyle {
  PathKind kind = PathKind::kSmooth;
  bool every_cell = false;    // Steps on a grid: every cell, not only the turns.
  bool corners_only = false;  // On a mesh: none of the points that only follow the ground.
  bool undisturbed = false;   // Every hop is one that Attach or Expand gives in this very space.
};

// Where one body can be in one version of a world, links aside, and the sparse graph through which
// its cheapest paths run. This is all that routing knows of grids, meshes and graphs.
//
// The graph's promise: between any two spots, some cheapest path is a single hop, or a hop that
// Attach gives at each end with hops of Expand between.
//
// Immutable to its users and thread-safe. A space is cheap to make and fills itself in on demand.
class Space {
 public:
  // Takes the nearest spot of a piece and its distance; returns how far the survey must still look.
  using Surveyor = absl::FunctionRef<double(const Spot& spot, double distance)>;

  virtual ~Space() = default;

  // Standing.

  // The spot that `point` stands for, if the body fits there without moving.
  virtual std::optional<Spot> Stand(Point point) const = 0;
  // Where walls touch at a corner, a point stands on every side. This gives the other sides.
  virtual std::vector<Spot> TwinsOf(const Spot& /*spot*/) const { return {}; }
  // The ground straight over or under `point`. On a mesh, the nearest floor whatever lies on it.
  virtual std::optional<Point> Ground(Point point) const {
    const std::optional<Spot> spot = Stand(point);
    return spot ? std::optional(spot->point) : std::nullopt;
  }
  // The same as Stand, for a spot of this body's space in another version of the world.
  virtual std::optional<Spot> Adopt(const Spot& spot) const { return Stand(spot.point); }
  // Appends boxes outside which the spots of `old`, the same body's space in another version, are
  // still this one's and still the nearest. It may leave out where ground has opened or closed.
  virtual void RenumberedSince(const Space& /*old*/, std::vector<Box>& /*boxes*/) const {}
  // Shows `surveyor` every piece within `reach` of `point`, and perhaps more, near ones early.
  virtual void Survey(Point point, double reach, Surveyor surveyor) const = 0;
  // Whether an end at `from` may snap to `to`: never from the open through a wall or a floor.
  virtual bool MaySnap(Point from, const Spot& to) const = 0;
  // Distances that differ by no more than this are equal, in world units.
  virtual double tolerance() const = 0;
  // Spots on one island reach each other. Another island is reached only by the one-way crossings,
  // each from one island to another, which only a directed space has.
  virtual uint32_t IslandOf(const Spot& spot) const = 0;
  virtual std::vector<std::pair<uint32_t, uint32_t>> Crossings() const { return {}; }
  // True if a short search joins the spots, while the islands are yet to be found.
  virtual bool FindsAWay(const Spot& /*from*/, const Spot& /*to*/) const { return false; }
  // Slides the body in a straight line until it arrives or meets a wall.
  virtual Stride Walk(const Spot& from, Point towards) const = 0;

  // Zones as goals. The defaults suit a space where a body can stand anywhere in its pieces.

  // Appends zones that together are the space within `bounds`, and perhaps more of it. On a mesh
  // their corners have the height of the floor.
  virtual void Pieces(const Box& bounds, std::vector<Zone>& pieces) const = 0;
  // Appends spots in `zone`: a cheapest way in from outside ends at one of them, or close to one at
  // the end of Approach.
  virtual void Rim(const Zone& zone, std::vector<Spot>& spots) const;
  // The nearest spot of `zone`, if a single hop leads there. `from` itself if that is inside.
  virtual std::optional<Spot> Approach(const Spot& from, const Zone& zone) const;

  // Appends spots such that a path that comes to the edge of `box`, which spans some of
  // World::OpenedSince's, can go on to one of them for no more than the cost returned. Nothing, if
  // it cannot tell.
  virtual std::optional<double> Skirt(const Box& /*box*/, std::vector<Spot>& /*spots*/) const {
    return std::nullopt;
  }

  // The graph.

  // Every node, in an order that depends on the space alone.
  virtual std::vector<NodeId> Nodes() const = 0;
  // Appends the nodes within `bounds`, and perhaps more. Returns false if it cannot tell quickly.
  virtual bool NodesIn(const Box& /*bounds*/, std::vector<NodeId>& /*nodes*/) const {
    return false;
  }
  // Whether Draw never makes a path cheaper than its hops, by straightening it.
  virtual bool costs_as_routed() const { return false; }
  // Whether hops are the lines of sight that are tangent at their nodes. Then the graph's distances
  // are not true ones, since a path that starts at a node may leave it any way.
  virtual bool tangent_only() const { return false; }
  // Whether a node has the same leans and bearings in every version that has it.
  virtual bool ids_fix_shapes() const { return false; }
  // Whether a hop can cost other than its reverse.
  virtual bool directed() const { return false; }
  // Where a node is, or was in another version. PointOf is the quick one, and SpotOf is empty where
  // the body no longer fits.
  virtual Point PointOf(NodeId node) const = 0;
  virtual std::optional<Spot> SpotOf(NodeId node) const = 0;
  // Appends the hops between `spot` and nodes. Returns bounds on the other spots that a cheapest
  // path may need to reach in a single hop from here.
  virtual Box Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const = 0;
  // The same for a node. Given where the path came from, it may leave out hops that cannot follow.
  virtual Box Expand(NodeId node, const Point* came_from, Direction direction,
                     std::vector<Hop>& hops) const = 0;
  // The cost of a single hop, or infinity if there is none.
  virtual double HopCost(const Spot& from, const Spot& to) const = 0;
  // The same where the hop is known to exist, which may be quicker.
  virtual double ClearHopCost(const Spot& from, const Spot& to) const { return HopCost(from, to); }
  // Where there is no such hop: a point beside something that is in its way.
  virtual Point Obstruction(const Spot& from, const Spot& to) const {
    return Walk(from, to.point).end.point;
  }
  // Where many paths tie. `nodes` were a cheapest way in another version, and are blocked here in
  // the hop that ends at nodes[hop], or at the goal. Replaces some round it with a clear way of the
  // same cost, and returns the number of the first hop after that. Or changes nothing.
  virtual std::optional<size_t> FindTie(const Spot& /*start*/, std::vector<NodeId>& /*nodes*/,
                                        const Spot& /*goal*/, size_t /*hop*/) const {
    return std::nullopt;
  }
  // No path between the points costs less.
  virtual double Estimate(Point from, Point to) const = 0;
  double LeastCostOf(double length) const { return Estimate({}, {length}); }
  // False only if no hop can leave the node in that direction.
  virtual bool MayBeTangent(NodeId /*node*/, Point /*towards*/) const { return true; }
  // The lean (geometry/lean.h) of the line from a node to `towards`.
  virtual float Lean(NodeId /*node*/, Point /*towards*/) const { return 0; }
  // The same in a class (geometry/lean.h), and the classes that a cheapest path can go on by after
  // a hop from `from`. `undisturbed` says that it is one of Attach's or Expand's.
  virtual Bearing BearingOf(NodeId node, Point towards) const {
    return BearingOfLean(Lean(node, towards));
  }
  virtual Bearings BearingsAfter(NodeId node, Point from, bool /*undisturbed*/) const {
    return BearingsAfterLean(Lean(node, from));
  }

  // Starts to cut the space into patches whose gates include `guests`, which are not nodes of its
  // own. Null if this kind of space gains nothing by it, or `budget` runs out.
  virtual std::unique_ptr<PatchCutter> CutPatches(std::span<const Guest> guests,
                                                  Budget& budget) const;

  // Appends the path from `start` through `nodes` to `goal`, both ends included, with no needless
  // point. Its costs go on from `cost_before`.
  virtual void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                    DrawStyle style, double cost_before, Polyline& line) const = 0;
};

}  // namespace wend
