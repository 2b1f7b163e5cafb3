#include "service/storage/replica.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "service/cancelled.h"
#include "service/description.h"
#include "service/log.h"

namespace wend {
namespace {

using std::chrono::milliseconds;

// Long enough for the lease of a replica that has just died to run out.
constexpr milliseconds kLongestWait = Lease::kSpan + milliseconds(500);
constexpr milliseconds kNoWait(0);
constexpr milliseconds kClaimingPause(20);
constexpr milliseconds kPassingOnPause(100);
constexpr milliseconds kExpiringPause(5000);
constexpr milliseconds kMakingRoomPause(500);
constexpr milliseconds kIdleAfter(5000);

}  // namespace

Replica::Replica(Storage& storage, Archive& archive, Engine& engine, const MemoryGuard& memory)
    : Directory(engine),
      storage_(storage),
      store_(storage.store),
      archive_(archive),
      memory_(memory),
      passing_on_(kPassingOnPause, [this] { ReviewAndPassOn(); }),
      expiring_(kExpiringPause, [this] { DeleteAbandoned(); }),
      making_room_(kMakingRoomPause, [this] { MakeRoom(); }) {}

absl::StatusOr<std::shared_ptr<LiveWorld>> Replica::Fetch(const std::string& name,
                                                          Patience patience, Job& job) {
  // In this order, what is found is no older than what was current.
  const bool current = IsCurrent(name);
  absl::StatusOr<std::shared_ptr<LiveWorld>> world = engine().Find(name);
  if (current && world.ok()) return world;
  const auto bring = [&] {
    absl::Status status = Bring(name, patience);
    if (status.ok()) world = engine().Find(name);
    return status;
  };
  absl::Status status;
  job.Aside([&] { status = WithName(name, bring, kLongestWait); });
  return status.ok() ? world : status;
}

absl::Status Replica::Check(const WorldPlan& plan) {
  const auto check = [&] { return CheckName(plan); };
  return WithName(plan.name, check, kLongestWait);
}

absl::StatusOr<std::shared_ptr<const Snapshot>> Replica::Create(const WorldPlan& plan) {
  absl::StatusOr<std::shared_ptr<const Snapshot>> made;
  const auto create = [&] {
    absl::Status status = CheckName(plan);
    if (status.ok() && plan.replace) status = Bring(plan.name, Patience::kWait);
    if (!status.ok() && !absl::IsNotFound(status)) return status;
    const bool copy = plan.world == nullptr;
    if (!copy || IsCurrent(plan.copy_of)) {
      made = engine().Create(plan);
      if (!absl::IsNotFound(made.status())) return made.status();  // Else it has just moved.
    }
    WorldPlan with_original = plan;
    if (status = FindOriginal(with_original); !status.ok()) return status;
    made = engine().Create(with_original);
    return made.status();
  };
  const absl::Status status = WithName(plan.name, create, kLongestWait);
  return status.ok() ? made : status;
}

absl::Status Replica::Delete(const std::string& name) {
  const auto erase = [&] {
    if (IsCurrent(name)) return engine().Delete(name);
    return OnceFree(name, Patience::kWait,
                    [&](const stored::World& row) { return store_.Delete(name, row); });
  };
  return WithName(name, erase, kLongestWait);
}

absl::StatusOr<std::vector<v1::World>> Replica::List(const std::string& prefix,
                                                     const std::string& after, size_t most,
                                                     Job& job) {
  const std::string from = std::max(prefix, KeyAfter(after));
  std::map<std::string, v1::World> page;
  absl::Status status;
  job.Aside([&] { status = AddSummaries(prefix, from, most, page); });
  if (!status.ok()) return status;
  for (const auto& [name, kept] : storage_.templates) {
    if (name >= from && name.starts_with(prefix)) page.try_emplace(name);
  }
  std::vector<v1::World> worlds;
  for (auto& [name, summary] : page) {
    if (worlds.size() == most) break;
    if (!job.Continue()) return CancelledStatus();
    const bool current = IsCurrent(name);
    const auto here = engine().List(name, "", 1);  // Unlike Find, this renews no lease.
    const bool served = current && !here.empty() && here.front()->name() == name;
    worlds.push_back(served ? Describe(name, *here.front()->Now()) : std::move(summary));
  }
  return worlds;
}

bool Replica::IsCurrent(const std::string& name) {
  const std::shared_ptr<Holding> holding = storage_.holdings.Find(name);
  if (holding == nullptr) return storage_.templates.contains(name);
  const uint64_t term = store_.lease().term();
  return term != Lease::kNoTerm && holding->term == term;
}

absl::Status Replica::WithName(const std::string& name, Work work, milliseconds patience) {
  const NameLocks::Lock lock(names_, name, Clock::now() + patience);
  if (!lock.held()) {
    return absl::UnavailableError(
        absl::StrCat("world ", QuotedExcerpt(name), " is being loaded: try again"));
  }
  const uint64_t term = store_.lease().term();
  if (term == Lease::kNoTerm) {
    return WrongReplica("this replica has lost touch with the store");
  }
  const absl::Status status = archive_.Review(name, term);
  return ForCaller(status.ok() ? work() : status);
}

// A world that is here was reviewed during this call, and one that is not is claimed during it.
absl::Status Replica::Bring(const std::string& name, Patience patience) {
  if (storage_.holdings.Find(name) != nullptr || storage_.templates.contains(name)) {
    return absl::OkStatus();
  }
  return OnceFree(name, patience,
                  [&](const stored::World& row) { return archive_.Load(name, row); });
}

absl::Status Replica::OnceFree(const std::string& name, Patience patience,
                               absl::FunctionRef<absl::Status(const stored::World&)> take) {
  const Clock::time_point deadline = Clock::now() + kLongestWait;
  for (std::string asked;; std::this_thread::sleep_for(kClaimingPause)) {
    const absl::StatusOr<stored::World> row = store_.Look(name);
    absl::Status status = row.ok() ? take(*row) : row.status();
    if (!absl::IsAborted(status)) return status;
    if (std::exchange(asked, row->SerializeAsString()) != row->SerializeAsString()) {
      status = store_.Want(name);
      if (!status.ok() && !absl::IsAborted(status)) return status;
    }
    if (patience == Patience::kNone || Clock::now() > deadline) {
      return WrongReplica(absl::StrCat("another replica holds world ", QuotedExcerpt(name),
                                       ", and has been asked for it"));
    }
  }
}

absl::Status Replica::CheckName(const WorldPlan& plan) {
  if (absl::Status status = engine().Check(plan); !status.ok() || plan.replace) return status;
  const absl::Status status = store_.Look(plan.name).status();
  if (status.ok()) return NameTaken(plan.name);
  return absl::IsNotFound(status) ? absl::OkStatus() : status;
}

// A world with `lease_seconds` is brought here, since only its holder can renew that.
absl::Status Replica::FindOriginal(WorldPlan& plan) {
  const absl::StatusOr<stored::World> row = store_.Look(plan.copy_of);
  if (!row.ok()) return row.status();
  if (row->lease_seconds() > 0 && plan.copy_of != plan.name) {
    Job unseated;
    if (absl::Status status = Find(plan.copy_of, unseated).status(); !status.ok()) return status;
  }
  return archive_.TakeOriginal(*row, plan);
}

absl::Status Replica::AddSummaries(const std::string& prefix, std::string from, size_t most,
                                   std::map<std::string, v1::World>& page) {
  while (page.size() < most) {
    const auto rows = store_.Summaries(from, std::min(most - page.size(), Tables::kPageRows));
    if (!rows.ok() || rows->empty()) return rows.status();
    for (const TableRow& row : *rows) {
      if (!row.key.starts_with(prefix)) return absl::OkStatus();
      absl::StatusOr<v1::World> summary = ParseRow<v1::World>(row.value);
      if (!summary.ok()) return summary.status();
      page[row.key] = *std::move(summary);
    }
    from = KeyAfter(rows->back().key);
  }
  return absl::OkStatus();
}

// What fails here is tried again next time, and the lease's renewal reports a store that is down.
void Replica::ReviewAndPassOn() {
  const uint64_t term = store_.lease().term();
  if (term == Lease::kNoTerm) return;
  const std::string& self = store_.lease().process();
  for (const TableRow& request : store_.Wanted().value_or(std::vector<TableRow>())) {
    const std::string& name = request.key;
    const auto pass_on = [&] {
      const absl::StatusOr<stored::World> row = store_.Look(name);
      if (!row.ok() || row->holder() != self) return row.status();
      if (storage_.holdings.Find(name) == nullptr) return store_.Pass(name, *row, request.value);
      LogInfo("passing a world on", {{"world", name}});
      return archive_.Unload({&name, 1}, request.value);
    };
    if (request.value != self) WithName(name, pass_on, kNoWait).IgnoreError();
  }
  const auto unreviewed = [term](const Holding& holding) { return holding.term != term; };
  const auto nothing_more = [] { return absl::OkStatus(); };
  for (const std::string& name : storage_.holdings.NamesWhere(unreviewed)) {
    WithName(name, nothing_more, kNoWait).IgnoreError();
  }
}

// No engine counts down the `lease_seconds` of a world that nobody has loaded.
void Replica::DeleteAbandoned() {
  const std::map<std::string, Clock::time_point> before = std::exchange(unheld_since_, {});
  std::map<std::string, bool> lapsed;  // By holder.
  const auto is_unheld = [&](const std::string& name, const std::string& holder) {
    if (holder == store_.lease().process()) return storage_.holdings.Find(name) == nullptr;
    if (!lapsed.contains(holder)) lapsed[holder] = store_.HasLapsed(holder);
    return lapsed[holder];
  };
  const auto visit = [&](const std::string& name, const stored::World& row) {
    if (row.lease_seconds() == 0 || !is_unheld(name, row.holder())) return absl::OkStatus();
    const auto seen = before.find(row.claim());
    const Clock::time_point since = seen != before.end() ? seen->second : Clock::now();
    unheld_since_[row.claim()] = since;
    const auto erase = [&] { return store_.Delete(name, row); };
    if (seen != before.end() &&
        Clock::now() - since > std::chrono::duration<double>(row.lease_seconds()) &&
        WithName(name, erase, kNoWait).ok()) {
      LogInfo("lease expired", {{"world", name}});
    }
    return absl::OkStatus();
  };
  store_.ForEachWorld(visit).IgnoreError();
}

// No limit keeps a stored world from being loaded, so without this a replica that takes on a dead
// one's share could run out of memory too.
void Replica::MakeRoom() {
  if (memory_.CheckRoom().ok()) return;
  for (const std::string& name : engine().UnusedSince(Clock::now() - kIdleAfter)) {
    const auto unload = [&] {
      if (storage_.holdings.Find(name) == nullptr) return absl::OkStatus();  // A template stays.
      LogInfo("unloading an idle world", {{"world", name}});
      return archive_.Unload({&name, 1}, "");
    };
    if (memory_.CheckRoom().ok() || !WithName(name, unload, kNoWait).ok()) return;
  }
}

}  // namespace wend
