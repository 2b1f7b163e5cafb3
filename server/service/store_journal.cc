#include "service/store_journal.h"

#include <chrono>
#include <deque>
#include <vector>

#include "service/log.h"
#include "service/records.h"
#include "service/slots.h"

namespace wend {

absl::Status StoreJournal::Created(const WorldPlan& plan, const Snapshot& made) {
  v1::World settings;
  WriteSettings(*made.settings, settings);
  const StoredWorld world = {plan.name, made.version, settings.SerializeAsString()};
  if (plan.world == nullptr)
    return Watch(plan.name, [&] { return store_.Copy(world, plan.copy_of); });
  ++long_writes_;
  absl::Status status = Watch(plan.name, [&] { return store_.Create(world, plan.source_record); });
  --long_writes_;
  return status;
}

absl::Status StoreJournal::Edited(const std::string& name, const Snapshot& before, const Tick& tick,
                                  const Snapshot& after, const std::set<uint64_t>& rebooked) {
  return Watch(name, [&] {
    std::vector<StoredEdit> edits;
    edits.reserve(tick.edit_records.size());
    for (const std::string& record : tick.edit_records) {
      edits.push_back(KeyedEdit(record, before.world()));
    }
    std::deque<std::string> records;
    for (const uint64_t unit : rebooked) {
      records.push_back(BookingRecord(unit, after));
      edits.push_back({records.back(), "slot " + std::to_string(unit),
                       after.bookings.Of(unit) == nullptr, before.bookings.Of(unit) != nullptr});
    }
    return store_.Append(name, after.version, tick.request_id, edits);
  });
}

absl::Status StoreJournal::Deleted(const std::string& name) {
  return Watch(name, [&] { return store_.Delete(name); });
}

absl::Status StoreJournal::Watch(const std::string& name, absl::FunctionRef<absl::Status()> write) {
  const auto began = std::chrono::steady_clock::now();
  absl::Status status = write();
  metrics_.ObserveStoreWrite(std::chrono::steady_clock::now() - began, status.ok());
  if (!status.ok()) {
    LogError("change not stored", {{"world", name}, {"cause", std::string{status.message()}}});
  }
  return status;
}

}  // namespace wend
