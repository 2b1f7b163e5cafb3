#include "service/storage/archive.h"

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "service/log.h"
#include "service/storage/records.h"
#include "service/storage/saved_agents.h"
#include "store/compaction.h"
#include "store/template_sources.h"

namespace wend {
namespace {

constexpr std::chrono::milliseconds kTidyingPause(200);
constexpr std::chrono::seconds kKeepAncestorsFor(5);
constexpr size_t kWorldsInARelease = 64;

// One world that the store refuses does not keep the others from being saved.
absl::Status LetGoOrLog(Store& store, std::span<const Store::Release> releases,
                        const std::string& heir) {
  absl::Status status = store.LetGo(releases, heir);
  if (status.ok() || releases.empty()) return status;
  if (releases.size() > 1 && !absl::IsUnavailable(status)) {
    for (const Store::Release& release : releases) {
      status.Update(LetGoOrLog(store, {&release, 1}, heir));
    }
    return status;
  }
  LogError("agents not saved", {{"world", releases.front().tenure.name},
                                {"worlds", static_cast<int64_t>(releases.size())},
                                {"cause", std::string{status.message()}}});
  return status;
}

}  // namespace

Archive::Archive(Storage& storage, Engine& engine)
    : storage_(storage), store_(storage.store), engine_(engine) {
  if (storage_.shared()) {
    RenewLease();
    renewing_.emplace(Lease::kSpan / 10, [this] { RenewLease(); });
  }
  tidying_.emplace(kTidyingPause, [this] { Tidy(); });
}

Archive::~Archive() {
  tidying_.reset();
  const std::vector<std::string> names =
      storage_.holdings.NamesWhere([](const Holding& /*holding*/) { return true; });
  for (std::span rest = names; !rest.empty();) {
    const size_t count = std::min(rest.size(), kWorldsInARelease);
    // A store that does not answer would only hold up the end.
    if (absl::IsUnavailable(Unload(rest.first(count), ""))) break;
    rest = rest.subspan(count);
  }
  renewing_.reset();
  store_.lease().End().IgnoreError();  // It runs out by itself.
}

absl::Status Archive::LoadAll() {
  absl::Status status = store_.ForEachWorld([this](const std::string& name, stored::World row) {
    // A full disk must not stop a start. The parting then stays in the store, and stays true, since
    // StoreJournal lets no agent change before it is out.
    absl::StatusOr<stored::Parting> parting =
        row.parted() ? store_.Claim(name, row) : absl::NotFoundError("");
    if (!parting.ok()) parting = store_.ReadParting(name, row);
    if (!parting.ok()) parting.emplace().set_agents_lost(true);
    const absl::Status installed = Install(name, row, *std::move(parting), Lease::kNoTerm);
    if (installed.ok()) return absl::OkStatus();
    return absl::Status(installed.code(),
                        absl::StrCat("stored world ", QuotedExcerpt(name),
                                     " cannot be restored: ", installed.message()));
  });
  storage_.replayer.LetGoOfUnusedSince(Replayer::Clock::now());
  return status;
}

absl::Status Archive::Load(const std::string& name, stored::World row) {
  const uint64_t term = store_.lease().term();
  absl::StatusOr<stored::Parting> parting = store_.Claim(name, row);
  if (!parting.ok()) return parting.status();
  engine_.Evict(name).IgnoreError();  // This waits out the deletion of an earlier one of that name.
  absl::Status status = Install(name, row, *std::move(parting), term);
  if (status.ok()) LogInfo("world loaded", {{"world", name}});
  return status;
}

absl::Status Archive::TakeOriginal(const stored::World& row, WorldPlan& plan) {
  const absl::StatusOr<StoredWorld> world = store_.Read(plan.copy_of, row);
  absl::StatusOr<Snapshot> snapshot =
      world.ok() ? storage_.replayer.Rebuild(*world) : world.status();
  if (!snapshot.ok()) return snapshot.status();
  plan.original = std::make_shared<Snapshot>(*std::move(snapshot));
  plan.source_record = world->tenure.Latest().SerializeAsString();
  return absl::OkStatus();
}

absl::Status Archive::Unload(std::span<const std::string> names, const std::string& heir) {
  std::vector<Store::Release> releases;
  for (const std::string& name : names) {
    const absl::StatusOr<Remains> remains = engine_.Evict(name);
    const std::shared_ptr<Holding> holding = storage_.holdings.Find(name);
    if (!remains.ok() || holding == nullptr) continue;
    storage_.holdings.Remove(name);
    const std::lock_guard lock(holding->mutex);
    holding->latest = nullptr;
    releases.push_back({holding->tenure, PartingOf(*remains)});
  }
  return LetGoOrLog(store_, releases, heir);
}

absl::Status Archive::Review(const std::string& name, uint64_t term) {
  const std::shared_ptr<Holding> holding = storage_.holdings.Find(name);
  if (holding == nullptr || holding->term == term) return absl::OkStatus();
  {
    const std::lock_guard lock(holding->mutex);
    absl::Status status = store_.Confirm(holding->tenure, holding->term == Lease::kNoTerm);
    if (status.ok()) holding->term = term;
    if (!absl::IsAborted(status)) return status;
  }
  engine_.Evict(name).IgnoreError();
  storage_.holdings.Remove(name);
  LogWarning("stale world dropped", {{"world", name}});
  return absl::OkStatus();
}

absl::StatusOr<std::vector<MeshFace>> Archive::PrepareTemplate(
    const v1::CreateWorldRequest& request) {
  if (store_.Look(request.world()).ok()) return NameTaken(request.world());
  const auto root = FindTemplateSource(store_, DigestOf(RequestRecord(request)));
  if (!root.ok()) return root.status();
  const std::optional<stored::Mark>& mark = *root;
  const absl::StatusOr<stored::Source> source =
      mark ? store_.logs().SourceAt(*mark) : stored::Source();
  if (!source.ok() && !absl::IsAborted(source.status())) return source.status();
  return BakedFacesOf(source.value_or(stored::Source()));
}

absl::Status Archive::DropOtherTemplates() {
  std::set<std::string> digests;
  for (const auto& [name, kept] : storage_.templates) digests.insert(kept.digest);
  const absl::Status status = KeepOnlyTemplateSources(store_, digests);
  return absl::IsAborted(status) ? absl::OkStatus() : status;  // Another replica is at it.
}

absl::Status Archive::Install(const std::string& name, const stored::World& row,
                              stored::Parting parting, uint64_t term) {
  const absl::StatusOr<StoredWorld> world = store_.Read(name, row);
  const absl::StatusOr<Snapshot> snapshot =
      world.ok() ? storage_.replayer.Rebuild(*world) : world.status();
  if (!snapshot.ok()) return snapshot.status();
  if (parting.requests().empty()) {
    for (const stored::Entry& entry : world->entries) {
      parting.mutable_requests()->MergeFrom(entry.requests());
    }
  }
  const absl::StatusOr<Remains> remains = RemainsOf(parting);
  if (!remains.ok()) return remains.status();
  storage_.holdings.Add(world->tenure, snapshot->navigator, term);
  absl::Status status = engine_.Restore(name, *snapshot, *remains);
  if (!status.ok()) storage_.holdings.Remove(name);
  return status;
}

void Archive::RenewLease() {
  LogChore("renewing the lease", store_.lease().Renew(), lease_failing_);
}

void Archive::Tidy() {
  absl::Status status;
  for (const std::string& name : storage_.holdings.TakeOvergrown()) {
    const std::shared_ptr<Holding> holding = storage_.holdings.Find(name);
    const absl::Status compacted = holding != nullptr ? Compact(*holding) : absl::OkStatus();
    if (!absl::IsAborted(compacted)) status.Update(compacted);
  }
  status.Update(store_.logs().Sweep());
  LogChore("tidying the store", status, tidying_failing_);
  storage_.replayer.LetGoOfUnusedSince(Replayer::Clock::now() - kKeepAncestorsFor);
}

// Ticks wait only while the few that came meanwhile are carried over.
absl::Status Archive::Compact(Holding& holding) {
  std::unique_lock lock(holding.mutex);
  const std::shared_ptr<const Navigator> latest = holding.latest;
  if (latest == nullptr || !IsOvergrown(holding.tenure.header, holding.tenure.bytes)) {
    return absl::OkStatus();
  }
  const stored::Mark end = holding.tenure.end;
  lock.unlock();
  const auto draft = DraftCompacted(store_.logs(), end, EditsThatMatterTo(latest->world()));
  if (!draft.ok()) return draft.status();
  lock.lock();
  if (holding.latest == nullptr) return absl::OkStatus();
  absl::Status status = store_.Rewrite(holding.tenure, end.length(), **draft);
  if (!status.ok()) holding.term = Lease::kNoTerm;
  return status;
}

}  // namespace wend
