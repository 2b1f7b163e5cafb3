#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "routing/index/index.h"
#include "routing/network/network.h"
#include "routing/routing.h"

namespace wend {

// The place for one network's index. When its last holder lets go, the index goes, and so does a
// build that is queued or under way. Its state is the keeper's.
class IndexSlot {
 public:
  explicit IndexSlot(std::shared_ptr<const Network> network) : network_(std::move(network)) {}

  const std::shared_ptr<const Network>& network() const { return network_; }

  // Queries that used the index or would have. They order builds and evictions.
  void CountDemand(uint64_t queries) { demand_.fetch_add(queries, std::memory_order_relaxed); }

 private:
  friend class IndexKeeper;
  enum class State { kNew, kQueued, kBuilding, kFinished, kEvicted };

  std::shared_ptr<const Network> network_;
  std::atomic<uint64_t> demand_ = 0;
  State state_ = State::kNew;
  bool pinned_ = false;
  std::shared_ptr<const Index> index_;
  std::chrono::nanoseconds build_time_{0};
};

// Builds indexes one at a time on a thread of low priority, the most wanted first, and keeps them
// within a limit of memory by dropping those least used for their size. Thread-safe.
class IndexKeeper {
 public:
  struct View {
    std::shared_ptr<const Index> index;  // The best so far, or null.
    bool asked = false;                  // A build was ever requested,
    bool busy = false;                   // and is queued or under way.
    bool evicted = false;
    std::chrono::nanoseconds build_time{0};
  };

  IndexKeeper(size_t most_bytes, RoutingCounters& counters);
  ~IndexKeeper();

  View Look(const IndexSlot& slot) const;

  // Queues a build, unless the slot has its index or is about to.
  void Request(const std::shared_ptr<IndexSlot>& slot);

  // Returns once the slot has its last index, which will never be evicted.
  void BuildNow(const std::shared_ptr<IndexSlot>& slot);

 private:
  using State = IndexSlot::State;

  void Run();
  std::shared_ptr<IndexSlot> TakeMostWanted();
  std::vector<std::shared_ptr<const Index>> Finished() const;
  void Build(std::shared_ptr<IndexSlot> slot, std::unique_lock<std::mutex>& lock);
  void Publish(const std::weak_ptr<IndexSlot>& weak, std::unique_ptr<const Index> index);
  void Evict(std::vector<std::shared_ptr<const void>>& dropped);

  const size_t most_bytes_;
  RoutingCounters& counters_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::weak_ptr<IndexSlot>> queued_;
  std::vector<std::weak_ptr<IndexSlot>> holding_;
  std::atomic<bool> stopping_ = false;
  std::thread builder_;
};

}  // namespace wend
