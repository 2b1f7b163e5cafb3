#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "routing/index/index.h"
#include "routing/network/network.h"

namespace wend {

// How a node that an index lacks is joined to the index's graph.
struct Lodging {
  struct Lead {
    Arc arc;
    Bearing out = kAnyBearing;   // At the guest.
    Bearing back = kAnyBearing;  // At the other end, towards the guest.
  };

  std::vector<Lead> leads;
  std::vector<HubEntry> label;  // Empty if the index has no labels.
};

// The lodgings of the guests that repairs have needed lately. They depend on the index alone, so an
// obstacle pays for its corners once, however many routes and versions it is in. For one thread.
class GuestBook {
 public:
  // Forgets all if the book is full. Lodgings last until the next call.
  void MakeRoom();

  // `node` is one of `now`'s, and `old_spot` its place in the network of the index of `probe`.
  const Lodging& Lodge(const Network& now, IndexProbe& probe, NodeId node, const Spot& old_spot);

 private:
  // By the serials of the old network and the new, and the node.
  absl::node_hash_map<std::tuple<uint64_t, uint64_t, NodeId>, Lodging> lodgings_;
  size_t bytes_ = 0;
};

}  // namespace wend
