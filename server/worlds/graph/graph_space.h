#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/lazy.h"
#include "worlds/graph/graph_islands.h"
#include "worlds/graph/graph_world.h"
#include "worlds/graph/rooms.h"
#include "worlds/scout.h"
#include "worlds/space.h"

namespace wend {

// A graph as one body finds it. It stands on nodes only, and a spot's piece is its node's number.
class GraphSpace final : public Space {
 public:
  GraphSpace(std::shared_ptr<const GraphWorld> world, const Body& body, const Space* previous);

  std::optional<Spot> Stand(Point point) const override;
  std::optional<Spot> Adopt(const Spot& spot) const override { return SpotOf(spot.piece); }
  void RenumberedSince(const Space& old, std::vector<Box>& boxes) const override;
  void Survey(Point point, double reach, Surveyor surveyor) const override;
  // A point in a room stands for that room's node or for none.
  bool MaySnap(Point from, const Spot& /*to*/) const override {
    return RoomAt(*world_, from) == nullptr;
  }
  double tolerance() const override { return tolerance_; }
  uint32_t IslandOf(const Spot& spot) const override { return islands()->Of(spot.piece); }
  std::vector<std::pair<uint32_t, uint32_t>> Crossings() const override {
    return islands()->crossings();
  }
  bool FindsAWay(const Spot& from, const Spot& to) const override;
  // By the cheapest run of edges that lie on the line, as far as any lead.
  Stride Walk(const Spot& from, Point towards) const override;

  void Pieces(const Box& bounds, std::vector<Zone>& pieces) const override;
  void Rim(const Zone& zone, std::vector<Spot>& spots) const override;
  std::optional<Spot> Approach(const Spot& from, const Zone& zone) const override;

  std::vector<NodeId> Nodes() const override;
  bool NodesIn(const Box& bounds, std::vector<NodeId>& nodes) const override;
  bool costs_as_routed() const override { return true; }
  bool directed() const override { return world_->has_one_way_edges(); }
  Point PointOf(NodeId node) const override;
  std::optional<Spot> SpotOf(NodeId node) const override;
  Box Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const override;
  Box Expand(NodeId node, const Point* came_from, Direction direction,
             std::vector<Hop>& hops) const override;
  double HopCost(const Spot& from, const Spot& to) const override;
  // A closing makes no new node to go round it by, so it matters little which is blamed.
  Point Obstruction(const Spot& from, const Spot& /*to*/) const override { return from.point; }
  double Estimate(Point from, Point to) const override {
    return least_cost_ * Distance3d(from, to);
  }
  void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal, DrawStyle style,
            double cost_before, Polyline& line) const override;

 private:
  static std::shared_ptr<const GraphIslands> LatestIslandsOf(const Space* space);
  const std::shared_ptr<const GraphIslands>& islands() const;
  double EdgeCost(const Vertex& from, NodeId to) const;

  std::shared_ptr<const GraphWorld> world_;
  const Vertices& vertices_;
  AreaCosts costs_;
  double least_cost_;
  double tolerance_;
  std::shared_ptr<const GraphIslands> earlier_islands_;  // The latest that were found.
  Lazy<std::shared_ptr<const GraphIslands>> islands_;
  mutable std::atomic<bool> islands_found_ = false;
  Scout scout_;
};

}  // namespace wend
