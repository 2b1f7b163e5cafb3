#pragma once

#include <span>
#include <vector>

#include "worlds/mesh/corridor.h"
#include "worlds/mesh/mesh_space.h"

namespace wend::mesh {

// A mesh whose areas differ in cost. Its nodes are waypoints: a few points spread along each
// portal, joined straight across each region. The cheapest run of waypoints picks a corridor of
// regions, and Draw straightens the line through it.
class PortalSpace final : public MeshSpace {
 public:
  PortalSpace(std::shared_ptr<const MeshWorld> world, const Body& body, const Space* previous);

  std::vector<NodeId> Nodes() const override;
  Box Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const override;
  Box Expand(NodeId node, const Point* came_from, Direction direction,
             std::vector<Hop>& hops) const override;
  double HopCost(const Spot& from, const Spot& to) const override;
  void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal, DrawStyle style,
            double cost_before, Polyline& line) const override;

 private:
  // A region, and how it was entered from an earlier one of its list.
  struct Entry {
    uint32_t region;
    uint32_t earlier = kNone;
    const Portal* portal = nullptr;
  };
  // Where a line bends. It is firm at a wall's corner, or where Snell's law has placed it.
  struct Joint {
    Spot spot;
    bool firm = false;
  };
  using Entries = absl::InlinedVector<Entry, 4>;

  // Calls visit(place) for each waypoint of `portal`. Both of its regions get the same places.
  template <typename Visit>
  void ForEachWaypoint(const Portal& portal, const Visit& visit) const;
  NodeId NameOf(uint32_t region, const Portal& portal, Lattice waypoint) const;
  const Portal* PortalWith(uint32_t region, Lattice waypoint) const;
  // The regions that have a waypoint at one place, starting from one of them.
  Entries RegionsAt(uint32_t region, Lattice waypoint) const;
  void AddHops(uint32_t region, Lattice from, std::vector<Hop>& hops, Box& bounds) const;

  // Adds the turns on the way from the last of `turns` through `nodes` to `goal`, for as long as
  // each hop keeps to one region, and then one more hop: a route from another version, or to a
  // link, has others. Returns how many hops it took, or more if that was all.
  size_t AddTurns(std::span<const NodeId> nodes, const Spot& goal, std::vector<Joint>& turns) const;
  void CutCorners(std::vector<Joint>& turns) const;

  double spacing_;  // Between the waypoints of a long portal, in lattice units.
};

}  // namespace wend::mesh
