#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "routing/network/network.h"

namespace wend {

// Network::Expand for one thread, which remembers its answers where each takes a sweep. Searches of
// one version pass the same corners the same way again and again.
class HopMemo {
 public:
  // The hops last until the next call.
  std::span<const Hop> Expand(const Network& network, NodeId node, const NodeId* previous,
                              Direction direction);

 private:
  struct Run {
    uint32_t first;
    uint32_t count;
  };

  uint64_t serial_ = 0;  // Of the network that the runs are for.
  absl::flat_hash_map<std::tuple<NodeId, NodeId, Direction>, Run> runs_;
  std::vector<Hop> hops_;
};

}  // namespace wend
