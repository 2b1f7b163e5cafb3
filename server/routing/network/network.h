#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "routing/network/closings.h"
#include "routing/network/ports.h"
#include "routing/path.h"
#include "routing/route.h"
#include "runtime/lazy.h"
#include "search/reachability.h"
#include "worlds/space.h"
#include "worlds/world.h"

namespace wend {

// What has opened between two versions of a network.
struct Opened {
  std::vector<Box> boxes;     // Round ground, as World::OpenedSince has it, and then at each port.
  std::vector<NodeId> ports;  // That are new or have moved.

  std::span<const Box> ground() const { return {boxes.data(), boxes.size() - ports.size()}; }
};

// One body's space with the world's links added: the graph that is searched and indexed. A link's
// ends are nodes that no rule prunes. Methods named as Space's mean the same. Thread-safe.
class Network {
 public:
  // `previous`, if not null, is the same body's network in another version.
  Network(std::shared_ptr<const World> world, Body body, const Network* previous);

  // No other network has had it.
  uint64_t serial() const { return serial_; }
  const World& world() const { return *world_; }
  const Body& body() const { return body_; }
  const Space& space() const { return *space_; }
  const Ports& ports() const { return *ports_; }
  bool directed() const;

  // The ports from which a link costs less than the space's estimate.
  std::span<const Port* const> cheap_links() const { return ports_->cheap(); }

  std::vector<NodeId> Nodes() const;
  Point PointOf(NodeId node) const {
    return IsPort(node) ? ports_->Find(node)->spot.point : space_->PointOf(node);
  }
  std::optional<Spot> SpotOf(NodeId node) const;
  void Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const;
  // `previous` is the node that the search came from, or null.
  void Expand(NodeId node, const NodeId* previous, Direction direction,
              std::vector<Hop>& hops) const;
  // The part of both that deals with links. `bounds` is what the space's own method returned.
  void AttachPorts(const Spot& spot, const Box& bounds, Direction direction,
                   std::vector<Hop>& hops) const;

  bool Connected(const Spot& from, const Spot& to) const;
  bool Connected(const Spot& from, std::span<const Spot> any_of) const;

  // Makes `route` the cheapest single hop from `start` to a goal, if that beats it.
  void TryDirect(const Spot& start, std::span<const Spot> goals, Route& route) const;

  // The cost of the single hop between two spots, on foot or by a link. Each is at the node given,
  // or else that is any that is no port.
  double HopCost(NodeId from_node, const Spot& from, NodeId to_node, const Spot& to) const {
    const Port* link = LinkBetween(from_node, to_node);
    return link != nullptr ? link->cost : space_->HopCost(from, to);
  }

  // How far a route could be followed.
  struct Progress {
    size_t hops = 0;  // One more than its nodes, if it is clear.
    double cost = 0;  // Infinite if it is blocked.
  };

  // Follows `nodes`, which may be another version's, from the hop numbered `first`. `closed`, if
  // not null, is all that has closed since a version in which they were clear.
  Progress Follow(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                  const Closings* closed = nullptr, size_t first = 0) const;

  // Empty if the two networks cannot be compared.
  std::optional<Opened> OpenedSince(const Network& old) const;

  // Adds the route to `path`, which may already lead to `start`, and sets its cost.
  void Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal, DrawStyle style,
            Path& path) const;

 private:
  // The port at `from`, if the way from there to `to` is by its link.
  const Port* LinkBetween(NodeId from, NodeId to) const;

  uint64_t serial_;
  std::shared_ptr<const World> world_;
  Body body_;
  std::shared_ptr<const Space> space_;
  std::shared_ptr<const Ports> ports_;
  Lazy<Reachability> reachability_;  // Between islands.
};

}  // namespace wend
