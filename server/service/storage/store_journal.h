#pragma once

#include <string>

#include "engine/journal.h"
#include "service/metrics.h"
#include "service/storage/storage.h"

namespace wend {

// Writes each change of the engine to a store, as records.h describes. The source record of a plan
// is a stored::Source, or with an `original`, the stored::Mark of that.
class StoreJournal final : public Journal {
 public:
  StoreJournal(Storage& storage, Metrics& metrics) : storage_(storage), metrics_(metrics) {}

  absl::Status Created(const WorldPlan& plan, const Snapshot& made) override;
  absl::Status Edited(const std::string& name, const Step& step) override;
  absl::Status Peopled(const std::string& name, bool has_agents) override;
  absl::Status Deleted(const std::string& name) override;

  bool remote() const override { return storage_.shared(); }

 private:
  absl::Status AddTemplate(const WorldPlan& plan, const Snapshot& made);
  absl::StatusOr<Tenure> Bear(const Store::Birth& birth, const WorldPlan& plan,
                              const Snapshot& made);
  absl::StatusOr<Tenure> CopyFrom(const Store::Birth& birth, const std::string& original,
                                  const Snapshot& made);
  std::string SummaryOf(const std::string& name, const Snapshot& snapshot) const;

  // Times `write`, which has the world's holding locked, or null if there is none.
  absl::Status Write(const std::string& name, absl::FunctionRef<absl::Status(Holding*)> write);

  Storage& storage_;
  Metrics& metrics_;
};

}  // namespace wend
