#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "routing/index/index.h"
#include "worlds/space.h"

namespace wend {

// Spots of an index's network, filed under their hubs, so that one pass over another spot's label
// gives its distances to them all (the buckets of Knopp et al., 2007). The index must have labels.
// Thread-safe once it is filled.
class HubBuckets {
 public:
  // With kIn the items are goals, and with kOut they are starts. `others` is about how many spots
  // will be asked about.
  HubBuckets(Direction direction, size_t items, size_t others = SIZE_MAX)
      : direction_(direction), items_(items), others_(others) {}

  // Several spots may be one `item`, whose distance is then the least of theirs. Returns bounds
  // on the spots that a single hop may join this one to.
  Box Add(IndexProbe& probe, const Spot& spot, uint32_t item);

  // Lowers each item's entry in `costs` to the distance between it and `other`.
  void Lower(IndexProbe& probe, const Spot& other, std::span<float> costs) const;

 private:
  struct Filed {
    uint32_t item;
    float distance;
  };
  // One of the lists is empty. The top hubs have most items, and are quicker to scan whole.
  struct Bucket {
    std::vector<Filed> few;
    std::vector<float> by_item;
  };
  struct FiledSpot {
    Box view;
    Spot spot;
    uint32_t item;
  };

  void File(Filed filed, Bucket& bucket) const;

  Direction direction_;
  size_t items_;
  size_t others_;
  absl::flat_hash_map<uint32_t, Bucket> by_hub_;
  std::vector<FiledSpot> spots_;
};

}  // namespace wend
