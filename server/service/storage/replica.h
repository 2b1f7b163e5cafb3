#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/name_locks.h"
#include "runtime/periodic.h"
#include "service/directory.h"
#include "service/memory_guard.h"
#include "service/storage/archive.h"

namespace wend {

// One of many servers on a shared store. A world goes to where its calls arrive: this loads it on
// first use, asks its holder for it if it has one, and passes on those that others ask for. It
// hands out a world that can change only while the Lease says that no other replica can have
// changed it. When memory is short, it leaves its idle worlds to the store.
class Replica final : public Directory {
 public:
  Replica(Storage& storage, Archive& archive, Engine& engine, const MemoryGuard& memory);

  absl::StatusOr<std::shared_ptr<LiveWorld>> Fetch(const std::string& name, Patience patience,
                                                   Job& job) override;
  absl::Status Check(const WorldPlan& plan) override;
  absl::StatusOr<std::shared_ptr<const Snapshot>> Create(const WorldPlan& plan) override;
  absl::Status Delete(const std::string& name) override;
  absl::StatusOr<std::vector<v1::World>> List(const std::string& prefix, const std::string& after,
                                              size_t most, Job& job) override;

 private:
  using Clock = std::chrono::steady_clock;
  using Work = absl::FunctionRef<absl::Status()>;

  // Whether the engine has that world as the store does. It asks nobody.
  bool IsCurrent(const std::string& name);

  // Does `work` with the name locked, and with no stale world of that name in the engine.
  absl::Status WithName(const std::string& name, Work work, std::chrono::milliseconds patience);

  // These need the name locked.
  absl::Status Bring(const std::string& name, Patience patience);
  absl::Status OnceFree(const std::string& name, Patience patience,
                        absl::FunctionRef<absl::Status(const stored::World&)> take);
  absl::Status CheckName(const WorldPlan& plan);
  absl::Status FindOriginal(WorldPlan& plan);

  absl::Status AddSummaries(const std::string& prefix, std::string from, size_t most,
                            std::map<std::string, v1::World>& page);

  void ReviewAndPassOn();
  void DeleteAbandoned();
  void MakeRoom();

  Storage& storage_;
  Store& store_;
  Archive& archive_;
  const MemoryGuard& memory_;
  NameLocks names_;
  // By claim, since when each world with `lease_seconds` has been seen with no holder.
  std::map<std::string, Clock::time_point> unheld_since_;
  Periodic passing_on_;
  Periodic expiring_;
  Periodic making_room_;
};

}  // namespace wend
