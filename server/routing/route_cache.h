#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "routing/route.h"
#include "worlds/space.h"

namespace wend {

// Routes that were the cheapest in some network, for all callers. It says which network that was,
// and leaves it to the asker to prove that a route still is.
//
// Routes are written one after another into rings of fixed size, over the oldest, so that a miss
// costs no allocation and no eviction. One that is asked for again moves to the front. Thread-safe.
class RouteCache {
 public:
  class Key {
   public:
    // Routes with different `series` never displace each other.
    Key(uint64_t series, const Spot& start, const Spot& goal);

   private:
    friend class RouteCache;
    std::array<uint64_t, 4> words_;
    uint64_t hash_;
  };

  explicit RouteCache(size_t bytes);

  // Starts to load what Get will read.
  void Prefetch(const Key& key) { __builtin_prefetch(&BucketOf(ShardOf(key), key)); }

  // Gives the route, and the serial of the network that it was stored for.
  std::optional<uint64_t> Get(const Key& key, Route& route);
  void Put(const Key& key, uint64_t serial, const Route& route);

 private:
  static constexpr size_t kShards = 16;
  static constexpr size_t kWays = 4;

  // Where a route starts, in words written since the ring was new.
  struct Slot {
    uint64_t tag : 16 = 0;
    uint64_t position : 48 = 0;
  };
  struct alignas(kWays * sizeof(Slot)) Bucket : std::array<Slot, kWays> {};

  struct alignas(64) Shard {
    std::mutex mutex;
    std::vector<Bucket> buckets;
    std::vector<uint64_t> ring;  // Filled at the start, so that no miss pays for a page fault.
    uint64_t written = 0;
  };

  Shard& ShardOf(const Key& key) { return shards_[key.hash_ % kShards]; }
  static Bucket& BucketOf(Shard& shard, const Key& key);
  void Write(Shard& shard, const Key& key, uint64_t serial, const Route& route) const;

  size_t ring_size_;
  std::array<Shard, kShards> shards_;
};

}  // namespace wend
