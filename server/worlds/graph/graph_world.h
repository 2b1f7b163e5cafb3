#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "worlds/graph/graph_map.h"
#include "worlds/graph/vertices.h"
#include "worlds/world.h"

namespace wend {

// A world of nodes and edges. Paint sets the area of the nodes in its zone, and an obstacle blocks
// the nodes and edges that it touches. Bodies have no size.
class GraphWorld final : public World {
 public:
  explicit GraphWorld(Areas areas) : World(std::move(areas)) {}

  // Fills an empty world that nobody else has seen yet.
  absl::Status Load(const GraphMap& map);

  const Vertices& vertices() const { return vertices_; }
  bool HasNode(const std::string& id) const;
  double tolerance() const;

  // These hold for every edge that the world or its ancestors have had.
  double longest_edge() const { return longest_edge_; }
  bool has_one_way_edges() const { return one_way_edges_ && !by_length_; }
  double LeastCostOfLength(const AreaCosts& costs) const;
  bool HasOpaqueNodes() const { return areas().AnyOpaque(used_areas_); }

  // The node that is at `point`, or else the one whose room holds it.
  std::optional<uint32_t> NodeAt(Point point) const;

  // Shows `visit` nodes of this version, among them an end of each edge that may differ in `old`.
  void ForEachChange(const GraphWorld& old, absl::FunctionRef<void(uint32_t)> visit) const;

  // Whether an obstacle is in the way along a segment, which may be a point.
  bool IsBlocked(Point from, Point to) const;
  // What it costs to leave `vertex` by one of its edges, or to enter it. Infinite if it cannot.
  double CostOf(const Vertex& vertex, const EdgeEnd& end, Direction direction,
                const AreaCosts& costs) const;

  WorldKind kind() const override { return WorldKind::kGraph; }
  Box bounds() const override;
  double walkable_area() const override;
  double default_radius() const override { return 0; }
  double DefaultSnapDistance(const Body& /*body*/) const override { return kInfinity; }
  std::optional<AreaId> AreaUnder(Point point) const override;
  std::optional<Point> CellCentre(Point point) const override;
  std::unique_ptr<const Optics> MakeOptics() const override;
  std::shared_ptr<const Space> MakeSpace(const Body& body, const Space* previous) const override;
  bool OpenedSince(const World& other, const Body& body, std::vector<Box>& boxes) const override;
  std::vector<Zone> Surround(const Obstacle& obstacle, const Body& body) const override;

 private:
  void Simplify(Body& body) const override;
  std::shared_ptr<World> Clone() const override { return std::make_shared<GraphWorld>(*this); }
  void PaintGround(const Zone& zone, AreaId area) override;
  // Obstacles are looked up as edges are tried.
  void Cover(const std::shared_ptr<const Obstacle>& /*obstacle*/) override {}
  void Uncover(const Obstacle& /*obstacle*/) override {}
  void UncoverAll() override {}
  absl::Status EditGraph(const GraphEdit& edit) override;
  bool RemoveRoom(const std::string& name) override;
  bool DropEdgeRules() override;

  absl::Status Change(const GraphNode& node);
  absl::Status Change(const RemoveNode& removal);
  absl::Status Change(const GraphEdge& edge);
  absl::Status Change(const RemoveEdge& removal);
  absl::Status Change(const Room& room);

  // These check a part, and note its area.
  absl::StatusOr<Vertex> VertexOf(const GraphNode& node);
  absl::StatusOr<EdgeEnd> EdgeEndOf(const GraphEdge& edge);
  absl::StatusOr<AreaId> Use(const std::string& area);

  absl::Status LoadNode(GraphNode node, Vertices::Loaded& loaded);
  absl::Status LoadEdge(const GraphEdge& edge, Vertices::Loaded& loaded);
  // Adds `end` to node `from` and its mirror to the other end, in place of those that it replaces.
  void Connect(uint32_t from, const EdgeEnd& end);
  void Disconnect(uint32_t from, uint32_t to);
  void Measure(Point from, Point to, const EdgeEnd& end);
  void MeasureEdges(uint32_t number);

  Vertices vertices_;
  AreaSet used_areas_;
  double longest_edge_ = 0;
  double least_rate_ = 1;  // Of an edge's own cost to its length.
  double farthest_ = 0;    // Of any coordinate from zero.
  double room_area_ = 0;
  bool one_way_edges_ = false;
  bool priced_edges_ = false;
  bool by_length_ = false;  // Every edge leads both ways, and costs as its length.
};

}  // namespace wend
