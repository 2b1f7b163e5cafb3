#pragma once

#include <atomic>
#include <string>

#include "engine/journal.h"
#include "service/metrics.h"
#include "store/store.h"

namespace wend {

// Writes each change of the engine to a store, as records.h describes.
class StoreJournal final : public Journal {
 public:
  StoreJournal(Store& store, Metrics& metrics) : store_(store), metrics_(metrics) {}

  absl::Status Created(const WorldPlan& plan, const Snapshot& made) override;
  absl::Status Edited(const std::string& name, const Snapshot& before, const Tick& tick,
                      const Snapshot& after, const std::set<uint64_t>& rebooked) override;
  absl::Status Deleted(const std::string& name) override;

  bool congested() const override { return long_writes_ > 0; }

 private:
  absl::Status Watch(const std::string& name, absl::FunctionRef<absl::Status()> write);

  Store& store_;
  Metrics& metrics_;
  std::atomic<int> long_writes_ = 0;
};

}  // namespace wend
