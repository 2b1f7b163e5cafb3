#include "routing/upkeep/index_keeper.h"

#include <algorithm>
#include <utility>

#include "routing/index/index_build.h"
#include "runtime/machine.h"

namespace wend {
namespace {

// The most that one index may take. One that is pinned always may, so that it is the same index on
// every server.
constexpr size_t kMostIndexBytes = size_t{1} << 30;

}  // namespace

IndexKeeper::IndexKeeper(size_t most_bytes, RoutingCounters& counters)
    : most_bytes_(most_bytes), counters_(counters), builder_([this] { Run(); }) {}

IndexKeeper::~IndexKeeper() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  builder_.join();
}

IndexKeeper::View IndexKeeper::Look(const IndexSlot& slot) const {
  const std::lock_guard lock(mutex_);
  return {.index = slot.index_,
          .asked = slot.state_ != State::kNew,
          .busy = slot.state_ == State::kQueued || slot.state_ == State::kBuilding,
          .evicted = slot.state_ == State::kEvicted,
          .build_time = slot.build_time_};
}

void IndexKeeper::Request(const std::shared_ptr<IndexSlot>& slot) {
  const std::lock_guard lock(mutex_);
  if (slot->state_ != State::kNew && slot->state_ != State::kEvicted) return;
  slot->state_ = most_bytes_ > 0 ? State::kQueued : State::kFinished;
  if (most_bytes_ == 0) return;
  // Sweeping whenever the list is full keeps it near the size of what is alive.
  if (queued_.size() == queued_.capacity()) {
    std::erase_if(queued_, [](const auto& weak) { return weak.expired(); });
  }
  queued_.push_back(slot);
  changed_.notify_all();
}

void IndexKeeper::BuildNow(const std::shared_ptr<IndexSlot>& slot) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return slot->state_ != State::kBuilding; });
  const bool stinted = !std::exchange(slot->pinned_, true) && most_bytes_ < kMostIndexBytes;
  if (slot->state_ != State::kFinished || stinted) Build(slot, lock);
}

void IndexKeeper::Run() {
  // Ticks come first, but this thread must go on, to end the searches that make a server busy.
  LowerThreadPriority();
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return stopping_ || !queued_.empty(); });
    if (stopping_) return;
    if (std::shared_ptr<IndexSlot> slot = TakeMostWanted()) Build(std::move(slot), lock);
  }
}

std::shared_ptr<IndexSlot> IndexKeeper::TakeMostWanted() {
  std::shared_ptr<IndexSlot> best;
  std::erase_if(queued_, [&best](const std::weak_ptr<IndexSlot>& weak) {
    std::shared_ptr<IndexSlot> slot = weak.lock();
    if (slot == nullptr || slot->state_ != State::kQueued) return true;
    if (best == nullptr || slot->demand_ > best->demand_) best = std::move(slot);
    return false;
  });
  return best;
}

std::vector<std::shared_ptr<const Index>> IndexKeeper::Finished() const {
  std::vector<std::shared_ptr<const Index>> indexes;
  for (const std::weak_ptr<IndexSlot>& weak : holding_) {
    const std::shared_ptr<IndexSlot> slot = weak.lock();
    if (slot != nullptr && slot->state_ == State::kFinished && slot->index_ != nullptr) {
      indexes.push_back(slot->index_);
    }
  }
  return indexes;
}

// Lets go of the slot meanwhile, so that the build stops if everybody else does too.
void IndexKeeper::Build(std::shared_ptr<IndexSlot> slot, std::unique_lock<std::mutex>& lock) {
  slot->state_ = State::kBuilding;
  const size_t most_bytes =
      slot->pinned_ ? kMostIndexBytes : std::min(most_bytes_, kMostIndexBytes);
  // One that is pinned must not depend on the limits under which another was built.
  auto finished = slot->pinned_ ? std::vector<std::shared_ptr<const Index>>() : Finished();
  lock.unlock();
  const std::weak_ptr<IndexSlot> weak = slot;
  const std::shared_ptr<const Network> network = std::exchange(slot, nullptr)->network_;
  const auto began = std::chrono::steady_clock::now();
  RoutingCounters::Count* outcome = &counters_.abandoned_builds;
  BuildIndex(
      network, most_bytes, std::move(finished), [&] { return !stopping_ && !weak.expired(); },
      [&](std::unique_ptr<const Index> index) {
        outcome = index->has_labels() ? &counters_.label_builds : &counters_.landmark_builds;
        Publish(weak, std::move(index));
      });
  const auto took = std::chrono::steady_clock::now() - began;
  ++*outcome;
  counters_.build_microseconds +=
      std::chrono::duration_cast<std::chrono::microseconds>(took).count();
  lock.lock();
  slot = weak.lock();
  if (slot != nullptr) {
    const bool lost = slot->index_ == nullptr && outcome != &counters_.abandoned_builds;
    slot->state_ = lost ? State::kEvicted : State::kFinished;
    slot->build_time_ = took;
  }
  changed_.notify_all();
}

void IndexKeeper::Publish(const std::weak_ptr<IndexSlot>& weak,
                          std::unique_ptr<const Index> index) {
  counters_.index_bytes += index->bytes();
  std::shared_ptr<const Index> counted(index.release(),
                                       [&bytes = counters_.index_bytes](const Index* done) {
                                         bytes -= done->bytes();
                                         delete done;
                                       });
  std::vector<std::shared_ptr<const void>> dropped;  // Freed once the lock is released.
  const std::shared_ptr<IndexSlot> slot = weak.lock();
  if (slot == nullptr) return;
  const std::lock_guard lock(mutex_);
  if (slot->index_ == nullptr) holding_.push_back(weak);
  slot->index_.swap(counted);
  Evict(dropped);
}

void IndexKeeper::Evict(std::vector<std::shared_ptr<const void>>& dropped) {
  std::vector<std::pair<double, IndexSlot*>> by_use;
  size_t bytes = 0;
  std::erase_if(holding_, [&](const std::weak_ptr<IndexSlot>& weak) {
    const std::shared_ptr<IndexSlot> slot = weak.lock();
    if (slot == nullptr) return true;
    dropped.push_back(slot);
    if (slot->index_ == nullptr) return true;
    bytes += slot->index_->bytes();
    const double use =
        static_cast<double>(slot->demand_) / static_cast<double>(slot->index_->bytes() + 1);
    if (!slot->pinned_) by_use.emplace_back(use, slot.get());
    return false;
  });
  if (bytes <= most_bytes_) return;
  std::ranges::sort(by_use);
  for (const auto& [use, slot] : by_use) {
    slot->demand_ -= slot->demand_ / 8;  // Old use fades.
    if (bytes <= most_bytes_) continue;
    bytes -= slot->index_->bytes();
    dropped.push_back(std::exchange(slot->index_, nullptr));
    if (slot->state_ == State::kFinished) slot->state_ = State::kEvicted;
    ++counters_.index_evictions;
  }
  std::erase_if(holding_, [](const auto& weak) { return weak.lock()->index_ == nullptr; });
}

}  // namespace wend
