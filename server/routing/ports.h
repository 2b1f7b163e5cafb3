#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "geometry/box.h"
#include "worlds/space.h"
#include "worlds/world.h"

namespace wend {

inline bool IsPort(NodeId node) { return (node >> 63) != 0; }

// The node at a link's start. The one at its end is the next.
inline NodeId PortNode(const PlacedLink& link) { return NodeId{1} << 63 | link.serial << 1; }

// One end of a link, where a body stands to take it.
struct Port : Guest {
  const PlacedLink* link;
  double cost;  // Of the link.

  bool is_start() const { return node % 2 == 0; }
  NodeId twin() const { return node ^ 1; }

  // Whether the link leads out of this end, or into it.
  bool Leads(Direction direction) const {
    return !link->link.one_way || is_start() == (direction == Direction::kOut);
  }
};

// The ends of the links that one body can use. Immutable.
class Ports {
 public:
  Ports(const World& world, const Body& body, const Space& space);

  // The ports for `world`: `old` itself, which are those for `old_world`, if they cannot have
  // moved.
  static std::shared_ptr<const Ports> Renew(const std::shared_ptr<const Ports>& old,
                                            const World& old_world, const World& world,
                                            const Body& body, const Space& space);

  // Those from which a link costs less than the space's estimate.
  std::span<const Port* const> cheap() const { return cheap_; }

  std::span<const Port> all() const { return ports_; }
  bool empty() const { return ports_.empty(); }

  // Null if the link is gone, or of no use to this body.
  const Port* Find(NodeId node) const {
    const auto found = places_.find(node);
    return found == places_.end() ? nullptr : &ports_[found->second];
  }

  template <typename Visit>
  void ForEachIn(const Box& box, const Visit& visit) const {
    const auto x = [](const Port& port) { return port.spot.point.x; };
    auto port = std::ranges::lower_bound(ports_, box.min.x, {}, x);
    for (; port != ports_.end() && x(*port) <= box.max.x; ++port) {
      if (box.Contains(port->spot.point)) visit(*port);
    }
  }

 private:
  World::Links links_;       // Keeps them alive.
  double unit_estimate_;     // By which cheap_ was judged.
  std::vector<Point> ends_;  // Of every link, in order of x.
  std::vector<const Port*> cheap_;
  std::vector<Port> ports_;  // In order of x.
  absl::flat_hash_map<NodeId, size_t> places_;
};

}  // namespace wend
