#include "routing/route_cache.h"

#include <algorithm>
#include <bit>

#include "absl/hash/hash.h"

namespace wend {
namespace {

// A route is these words, and then its nodes.
enum Word : size_t { kKeyWords = 4, kSerial = kKeyWords, kCost, kNodeCount, kHeaderWords };

uint16_t TagOf(uint64_t hash) { return static_cast<uint16_t>(hash >> 16); }

}  // namespace

RouteCache::Key::Key(uint64_t series, const Spot& start, const Spot& goal)
    : words_{series, std::bit_cast<uint64_t>(start.at), std::bit_cast<uint64_t>(goal.at),
             uint64_t{start.piece} << 32 | goal.piece},
      hash_(absl::HashOf(words_[0], words_[1], words_[2], words_[3])) {}

// A sixteenth of the memory is slots, which is one for each route of nine nodes.
RouteCache::RouteCache(size_t bytes)
    : ring_size_(bytes / kShards / sizeof(uint64_t) * 15 / 16 + kHeaderWords) {
  for (Shard& shard : shards_) {
    shard.buckets.resize(bytes / kShards / sizeof(Bucket) / 16 + 1);
    shard.ring.resize(ring_size_);
    shard.written = 2 * ring_size_;  // So that an empty slot is out of date.
  }
}

std::optional<uint64_t> RouteCache::Get(const Key& key, Route& route) {
  Shard& shard = ShardOf(key);
  const std::lock_guard lock(shard.mutex);
  for (const Slot slot : BucketOf(shard, key)) {
    const uint64_t age = shard.written - slot.position;
    if (slot.tag != TagOf(key.hash_) || age > ring_size_) continue;
    const uint64_t* words = &shard.ring[slot.position % ring_size_];
    if (!std::equal(key.words_.begin(), key.words_.end(), words)) continue;
    const uint64_t serial = words[kSerial];
    route.cost = std::bit_cast<double>(words[kCost]);
    route.nodes.assign(words + kHeaderWords, words + kHeaderWords + words[kNodeCount]);
    route.goal = 0;
    if (age > ring_size_ / 8) Write(shard, key, serial, route);
    return serial;
  }
  return std::nullopt;
}

void RouteCache::Put(const Key& key, uint64_t serial, const Route& route) {
  Shard& shard = ShardOf(key);
  const std::lock_guard lock(shard.mutex);
  Write(shard, key, serial, route);
}

RouteCache::Bucket& RouteCache::BucketOf(Shard& shard, const Key& key) {
  return shard.buckets[(key.hash_ >> 32) * shard.buckets.size() >> 32];
}

void RouteCache::Write(Shard& shard, const Key& key, uint64_t serial, const Route& route) const {
  const size_t size = kHeaderWords + route.nodes.size();
  if (size > ring_size_ / 4) return;
  size_t offset = shard.written % ring_size_;
  if (offset + size > ring_size_) shard.written += ring_size_ - std::exchange(offset, 0);
  uint64_t* words = &shard.ring[offset];
  std::ranges::copy(key.words_, words);
  words[kSerial] = serial;
  words[kCost] = std::bit_cast<uint64_t>(route.cost);
  words[kNodeCount] = route.nodes.size();
  std::ranges::copy(route.nodes, words + kHeaderWords);

  // It takes the slot that has its tag, or else the oldest.
  const uint16_t tag = TagOf(key.hash_);
  const auto rank = [tag](Slot slot) -> uint64_t {
    return slot.tag == tag ? 0 : slot.position + 1;
  };
  *std::ranges::min_element(BucketOf(shard, key), {}, rank) = {tag, shard.written};
  shard.written += size;

  // Unlocking waits for these writes, so the next route's memory is loaded ahead of time.
  constexpr size_t kWordsInLine = 8;
  const size_t ahead = std::min(offset + 2 * size + 2 * kWordsInLine, ring_size_);
  for (size_t word = offset + size; word < ahead; word += kWordsInLine)
    __builtin_prefetch(&shard.ring[word], 1);
}

}  // namespace wend
