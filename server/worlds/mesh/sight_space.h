#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "worlds/corner_graph.h"
#include "worlds/mesh/mesh_space.h"

namespace wend::mesh {

// A mesh where all ground costs the body the same. Its graph is that of the corners that see each
// other, so its paths are exactly the shortest.
class SightSpace final : public MeshSpace {
 public:
  using MeshSpace::MeshSpace;

  std::vector<NodeId> Nodes() const override;
  bool NodesIn(const Box& bounds, std::vector<NodeId>& nodes) const override;
  std::optional<Spot> SpotOf(NodeId node) const override;
  Box Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const override;
  Box Expand(NodeId node, const Point* came_from, Direction direction,
             std::vector<Hop>& hops) const override;
  double HopCost(const Spot& from, const Spot& to) const override;
  bool tangent_only() const override { return true; }
  bool MayBeTangent(NodeId node, Point towards) const override;
  float Lean(NodeId node, Point towards) const override;
  std::unique_ptr<PatchCutter> CutPatches(std::span<const Guest> guests,
                                          Budget& budget) const override;
  bool costs_as_routed() const override { return true; }
  void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal, DrawStyle style,
            double cost_before, Polyline& line) const override;

 private:
  friend class PathMap;

  double unit_cost() const { return rates().least() * surface().frame().unit(); }
  CornerGraph<Floorplan> graph() const { return {plan(), unit_cost()}; }

  void AddHopsAlongWalls(Lattice from, uint32_t home, std::vector<Hop>& hops) const;

  // A node's corner, and a region that has it. Null if it is not a corner in this version.
  std::pair<const Corner*, uint32_t> CornerOf(NodeId node) const;
};

}  // namespace wend::mesh
