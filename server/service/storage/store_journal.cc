#include "service/storage/store_journal.h"

#include <chrono>
#include <mutex>

#include "engine/live_world.h"
#include "service/description.h"
#include "service/log.h"
#include "service/storage/records.h"
#include "store/template_sources.h"

namespace wend {

absl::Status StoreJournal::Created(const WorldPlan& plan, const Snapshot& made) {
  if (plan.read_only) return AddTemplate(plan, made);
  v1::World settings;
  WriteSettings(*made.settings, settings);
  Store::Birth birth = {.name = plan.name, .summary = SummaryOf(plan.name, made)};
  birth.row.set_version(made.version);
  birth.row.set_settings(settings.SerializeAsString());
  birth.row.set_lease_seconds(settings.lease_seconds());
  return Write(plan.name, [&](const Holding* replaced) {
    if (replaced != nullptr) birth.replaced = &replaced->tenure;
    const uint64_t term = storage_.store.lease().term();
    const absl::StatusOr<Tenure> tenure = Bear(birth, plan, made);
    if (tenure.ok()) storage_.holdings.Add(*tenure, made.navigator, term);
    return tenure.status();
  });
}

absl::Status StoreJournal::Edited(const std::string& name, const Step& step) {
  return Write(name, [&](Holding* holding) {
    if (holding == nullptr) return NoSuchWorld(name);
    absl::Status status =
        storage_.store.Append(holding->tenure, EntryOf(step), SummaryOf(name, step.after));
    if (!status.ok()) return status;
    holding->latest = step.after.navigator;
    storage_.holdings.Weigh(holding->tenure);
    return status;
  });
}

absl::Status StoreJournal::Peopled(const std::string& name, bool has_agents) {
  return Write(name, [&](Holding* holding) {
    if (holding == nullptr) return NoSuchWorld(name);
    const stored::World& row = holding->tenure.row;
    if (MayHaveAgents(row) == has_agents && !(has_agents && row.parted())) return absl::OkStatus();
    return storage_.store.NoteAgents(holding->tenure, has_agents);
  });
}

absl::Status StoreJournal::Deleted(const std::string& name) {
  return Write(name, [&](const Holding* holding) {
    if (holding == nullptr) return NoSuchWorld(name);
    absl::Status status = storage_.store.Delete(name, holding->tenure.row);
    if (status.ok()) storage_.holdings.Remove(name);
    return status;
  });
}

absl::Status StoreJournal::AddTemplate(const WorldPlan& plan, const Snapshot& made) {
  const absl::StatusOr<stored::Source> source = ParseRow<stored::Source>(plan.source_record);
  if (!source.ok()) return source.status();
  const std::string digest = DigestOf(source->request());
  const absl::StatusOr<stored::Mark> root =
      KeepTemplateSource(storage_.store, digest, plan.source_record);
  if (!root.ok()) return root.status();
  storage_.templates[plan.name] = {digest, storage_.shared() ? plan.source_record : "",
                                   made.navigator};
  storage_.replayer.Remember(*root, made.navigator, {});
  return absl::OkStatus();
}

absl::StatusOr<Tenure> StoreJournal::Bear(const Store::Birth& birth, const WorldPlan& plan,
                                          const Snapshot& made) {
  if (plan.original != nullptr) {
    const absl::StatusOr<stored::Mark> mark = ParseRow<stored::Mark>(plan.source_record);
    return mark.ok() ? storage_.store.Copy(birth, *mark) : mark.status();
  }
  if (plan.world == nullptr) return CopyFrom(birth, plan.copy_of, made);
  absl::StatusOr<Tenure> tenure = storage_.store.Create(birth, plan.source_record);
  if (tenure.ok()) storage_.replayer.Remember(tenure->Latest(), made.navigator, {});
  return tenure;
}

absl::StatusOr<Tenure> StoreJournal::CopyFrom(const Store::Birth& birth,
                                              const std::string& original, const Snapshot& made) {
  const auto copy = [&](const stored::Mark& mark, const std::shared_ptr<const Navigator>& there) {
    storage_.replayer.Remember(mark, there, made.bookings);
    return storage_.store.Copy(birth, mark);
  };
  if (const auto found = storage_.templates.find(original); found != storage_.templates.end()) {
    const auto& [digest, source, navigator] = found->second;
    const absl::StatusOr<stored::Mark> root = KeepTemplateSource(storage_.store, digest, source);
    return root.ok() ? copy(*root, navigator) : root.status();
  }
  const std::shared_ptr<Holding> holding = storage_.holdings.Find(original);
  if (holding == nullptr) return NoSuchWorld(original);
  // This keeps a compaction from letting its log go. Both worlds' turns are held, so the order of
  // the two locks does not matter.
  std::unique_lock lock(holding->mutex, std::defer_lock);
  if (original != birth.name) lock.lock();
  return copy(holding->tenure.Latest(), holding->latest);
}

// Only other replicas read it.
std::string StoreJournal::SummaryOf(const std::string& name, const Snapshot& snapshot) const {
  if (!remote()) return "";
  v1::World summary = Describe(name, snapshot);
  summary.set_settled(true);
  return summary.SerializeAsString();
}

absl::Status StoreJournal::Write(const std::string& name,
                                 absl::FunctionRef<absl::Status(Holding*)> write) {
  const auto began = std::chrono::steady_clock::now();
  const std::shared_ptr<Holding> holding = storage_.holdings.Find(name);
  std::unique_lock<std::mutex> lock;
  if (holding != nullptr) lock = std::unique_lock(holding->mutex);
  const absl::Status status = write(holding.get());
  metrics_.ObserveStoreWrite(std::chrono::steady_clock::now() - began);
  if (status.ok()) return absl::OkStatus();
  metrics_.CountStoreFailure();
  if (holding != nullptr) holding->term = Lease::kNoTerm;
  LogError("change not stored", {{"world", name}, {"cause", std::string{status.message()}}});
  return ForCaller(status);
}

}  // namespace wend
