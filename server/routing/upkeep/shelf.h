#pragma once

#include <chrono>
#include <memory>
#include <mutex>

#include "routing/index/index.h"
#include "routing/network/network.h"
#include "routing/repair/difference.h"
#include "routing/upkeep/index_keeper.h"

namespace wend {

// How a world comes by its indexes.
enum class Upkeep {
  kEager,     // In the background, soon after searches start to cost: for a map itself.
  kThrifty,   // In the background, once searches have cost as much as a build: for a copy.
  kInStep,    // With the edit that calls for one: for a repeatable world.
  kBorrowed,  // Only those of the version before: for one query's own view.
  kNone,
};

// The index to answer from, and how far it can be trusted.
struct Basis {
  std::shared_ptr<const Index> index;  // Null if there is none of any use.
  bool exact = false;                  // It is of this very network.
  std::shared_ptr<const Difference> difference;
};

// The indexes that one network can draw on, handed down from version to version, and the choice of
// when to build another.
//
// The first is of the ground with no obstacles. Obstacles only block, so it stays a lower bound
// whatever comes and goes, and every copy of the world shares it. An index with the obstacles in it
// is built only when they have stayed long enough to be worth it. Thread-safe.
class Shelf {
 public:
  // `previous`, if not null, is the same body's in an earlier version, and `opened` says whether
  // anything has opened since.
  Shelf(std::shared_ptr<const Network> network, const Shelf* previous, bool opened, Upkeep upkeep,
        IndexKeeper& keeper);

  // Asks for the first index, if nobody has.
  Basis Acquire();

  // Counts queries, and the time that they spent for want of a better index, towards a new one.
  void Report(uint64_t queries, std::chrono::nanoseconds searching);

  bool settled() const;

  // Whether hub labels of this very network are ready. Asks for nothing.
  bool HasExactLabels() const;

  // The network of an index that is no different from `world`, or null.
  std::shared_ptr<const Network> NetworkLike(const World& world) const;

 private:
  struct Slots {
    std::shared_ptr<IndexSlot> ground;
    std::shared_ptr<IndexSlot> covered;  // With obstacles.
    std::shared_ptr<IndexSlot> pending;  // Takes the place of one of those once it has an index.
  };
  // How this network differs from an index's; null if the two cannot be compared.
  struct Comparison {
    uint64_t serial = 0;
    bool has_labels = false;
    std::shared_ptr<const Difference> difference;
  };

  std::shared_ptr<IndexSlot> NewGroundSlot() const;
  bool GroundIsCurrent() const;
  void KeepInStep(const Shelf* previous);
  void Promote();
  bool GroundIndexIsOfUse() const;
  Basis BasisOf(const IndexSlot& slot);

  std::shared_ptr<const Network> network_;
  Upkeep upkeep_;
  IndexKeeper& keeper_;
  mutable std::mutex mutex_;
  Slots slots_;
  Comparison comparison_;
  std::shared_ptr<Difference::Shared> shared_;  // The latest here, or in a like version before.
  std::chrono::nanoseconds debt_{0};
  int ground_edits_ = 0;  // Since the last build in step.
};

}  // namespace wend
