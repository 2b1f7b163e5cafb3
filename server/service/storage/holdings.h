#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "routing/navigator.h"
#include "store/store.h"

namespace wend {

// The store's side of a world that is in the engine.
struct Holding {
  // The last term of the lease in which the store was seen to agree with the engine. A write that
  // fails sets it to kNoTerm.
  std::atomic<uint64_t> term = Lease::kNoTerm;

  std::mutex mutex;  // Guards what follows, and is held across each write.
  Tenure tenure;
  std::shared_ptr<const Navigator> latest;  // The world at the end of its log. Null once let go.
};

// The holdings of this process, by name. Thread-safe.
class Holdings {
 public:
  // Null if there is none.
  std::shared_ptr<Holding> Find(const std::string& name) const {
    const std::shared_lock lock(mutex_);
    const auto found = holdings_.find(name);
    return found == holdings_.end() ? nullptr : found->second;
  }

  void Add(const Tenure& tenure, std::shared_ptr<const Navigator> latest, uint64_t term);
  void Remove(const std::string& name);

  std::vector<std::string> NamesWhere(absl::FunctionRef<bool(const Holding&)> wanted) const;

  // Has the next TakeOvergrown name that world, if its log is worth compacting.
  void Weigh(const Tenure& tenure);
  std::set<std::string> TakeOvergrown();

 private:
  mutable std::shared_mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Holding>> holdings_;
  std::set<std::string> overgrown_;
};

}  // namespace wend
