#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "geometry/box.h"
#include "geometry/shared_tree.h"
#include "runtime/lazy.h"
#include "runtime/shared_map.h"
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

// The ends of the links that one body can use. Immutable and thread-safe.
class Ports {
 public:
  Ports(const World& world, const Body& body, const Space& space);

  // The ports for `world`, from `old`, which are those for `old_world`. Only links that are new, or
  // that end near a change, are snapped again. It is `old` itself if there are none.
  static std::shared_ptr<const Ports> Renew(const std::shared_ptr<const Ports>& old,
                                            const World& old_world, const Space& old_space,
                                            const World& world, const Body& body,
                                            const Space& space);

  bool empty() const { return state_.usable == 0; }
  bool any_one_way() const { return state_.one_way > 0; }

  // Those from which a link costs less than the space's estimate, in no set order.
  std::span<const Port* const> cheap() const { return state_.cheap; }

  // Null if the link is gone, or of no use to this body.
  const Port* Find(NodeId node) const {
    const Pair* pair = state_.pairs.Peek(KeyOf(node)).get();
    return pair != nullptr && pair->front().usable ? &(*pair)[node % 2].port : nullptr;
  }

  // These two go in order of x, whatever edits led here. The first gives copies.
  std::span<const Port> all() const;
  void ForEachIn(const Box& box, absl::FunctionRef<void(const Port&)> visit) const;

  // Shows `visit` those that are new or have moved.
  void ForEachNotIn(const Ports& old, absl::FunctionRef<void(const Port&)> visit) const;

 private:
  struct End {
    Port port;
    Box ground;   // Only a change in here can move it.
    bool usable;  // Both ends of its link have a place.
    bool cheap;
  };
  using Pair = std::array<End, 2>;
  using Pairs = SharedMap<Pair, uint64_t>;
  class Snapper;

  struct State {
    World::Links links;    // Keeps them alive.
    double unit_estimate;  // By which `cheap` was judged.
    Pairs pairs;
    SharedTree<const End*> by_ground;
    std::vector<const Port*> cheap;
    int64_t usable = 0;   // Links,
    int64_t one_way = 0;  // and of those.
  };

  explicit Ports(State state) : state_(std::move(state)) {}

  static uint64_t KeyOf(NodeId port) { return port / 2; }

  // Adds the pair to all but `by_ground`.
  void Enrol(const Pairs::Pointer& pair);
  void Add(const Pairs::Pointer& pair);
  void Remove(const absl::flat_hash_set<const PlacedLink*>& links);
  void Count(const Pair& pair, int more);

  State state_;
  Lazy<std::vector<Port>> all_;
};

}  // namespace wend
