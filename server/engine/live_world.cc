#include "engine/live_world.h"

#include "absl/strings/str_cat.h"
#include "agents/crowd.h"
#include "engine/remains.h"
#include "formats/file.h"
#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

absl::Status CheckVersions(const Tick& tick, uint64_t version) {
  if (tick.expected_version && *tick.expected_version != version) {
    return absl::AbortedError(absl::StrCat("the world is at version ", version,
                                           ", not the expected ", *tick.expected_version));
  }
  if (version < tick.least_version) {
    return absl::FailedPreconditionError(absl::StrCat("the world is at version ", version,
                                                      ", short of the least ", tick.least_version));
  }
  return absl::OkStatus();
}

// Whether applying the edits could keep a worker from others for long.
bool SlowToCommit(const Tick& tick, const Snapshot& before) {
  constexpr size_t kFewEdits = 32;
  return tick.edits.size() > kFewEdits || before.settings->repeatable;
}

}  // namespace

LiveWorld::LiveWorld(std::string name, Journal& journal, size_t max_agents)
    : name_(std::move(name)), journal_(journal), max_agents_(max_agents) {}

LiveWorld::~LiveWorld() = default;

std::shared_ptr<const Snapshot> LiveWorld::Now() const {
  const std::lock_guard lock(snapshot_mutex_);
  return snapshot_;
}

absl::StatusOr<TickResult> LiveWorld::Run(const Tick& tick, Job& job) {
  if (tick.request_id.size() > kLongestRequestId) {
    return absl::InvalidArgumentError(
        absl::StrCat("a request id has ", kLongestRequestId, " bytes at most"));
  }
  if (!tick.changes_anything()) {
    std::shared_ptr<const Snapshot> now = Now();
    if (absl::Status status = CheckVersions(tick, now->version); !status.ok()) return status;
    return TickResult{.snapshot = std::move(now), .agents_lost = agents_lost_};
  }
  std::unique_lock turn(turn_, std::try_to_lock);
  if (!turn.owns_lock()) job.Aside([&turn] { turn.lock(); });
  if (!job.Continue()) return absl::CancelledError("the tick was cancelled before it began");
  return RunInTurn(tick, job.Uncancellable());
}

void LiveWorld::Watch(Job& job, absl::FunctionRef<void(const Crowd&)> look) {
  job.Aside([&] {
    const std::lock_guard turn(turn_);
    if (crowd_ != nullptr) look(*crowd_);
  });
}

absl::StatusOr<TickResult> LiveWorld::RunInTurn(const Tick& tick, Job& job) {
  if (!gone_.ok()) return gone_;
  const std::shared_ptr<const Snapshot> before = Now();
  if (before->settings->read_only) return ReadOnlyWorld(name_);
  if (const std::string* receipt = recent_requests_.Find(tick.request_id)) {
    if (tick.recall) tick.recall(*before, Agents());
    return TickResult{.snapshot = before,
                      .earlier_receipt = *receipt,
                      .agents_lost = agents_lost_ || told_of_loss_ == tick.request_id};
  }
  if (absl::Status status = CheckVersions(tick, before->version); !status.ok()) return status;
  if (tick.spawns_agents || (tick.drives_agents && agent_count_ > 0)) {
    if (absl::Status status = NoteAgents(true, job); !status.ok()) return status;
  }

  absl::StatusOr<std::string> receipt = std::string();
  if (!tick.edits.empty() || tick.book) {
    if (SlowToCommit(tick, *before)) {
      Job alone;
      job.Aside([&] { receipt = Commit(*before, tick, alone); });
    } else {
      receipt = Commit(*before, tick, job);
    }
    if (!receipt.ok()) return receipt.status();
  }
  recent_requests_.Add(tick.request_id, *receipt, tick.act ? Act(tick, job) : "");
  if (tick.drives_agents && agent_count_ == 0 && !agents_lost_) {
    NoteAgents(false, job).IgnoreError();  // At worst a crash is said to have lost some.
  }
  return TickResult{.snapshot = Now(), .agents_lost = TellOfLostAgents(tick)};
}

std::string LiveWorld::Act(const Tick& tick, Job& job) {
  const std::shared_ptr<const Snapshot> committed = Now();
  Snapshot acted = *committed;
  std::string news = tick.act(*committed, acted.bookings, Agents(), job);
  Keep(*committed, {}, std::move(acted), "", job)
      .IgnoreError();  // The journal reports its own faults.
  agent_count_ = crowd_->size();
  if (crowd_->occupants() != committed->occupants) {
    auto occupied = std::make_shared<Snapshot>(*Now());
    occupied->occupants = crowd_->occupants();
    Publish(std::move(occupied));
  }
  return news;
}

absl::Status LiveWorld::NoteAgents(bool has_agents, Job& job) {
  if (noted_agents_ == has_agents) return absl::OkStatus();
  absl::Status status = WriteJournal(job, [&] { return journal_.Peopled(name_, has_agents); });
  noted_agents_ = has_agents && status.ok();
  return status;
}

absl::Status LiveWorld::WriteJournal(Job& job, absl::FunctionRef<absl::Status()> write) {
  if (!journal_.remote()) return write();
  absl::Status status;
  job.Aside([&] { status = write(); });
  return status;
}

bool LiveWorld::TellOfLostAgents(const Tick& tick) {
  if (!agents_lost_) return false;
  if (tick.drives_agents) {
    agents_lost_ = false;
    told_of_loss_ = tick.request_id;
  }
  return true;
}

absl::StatusOr<std::string> LiveWorld::Commit(const Snapshot& before, const Tick& tick, Job& job) {
  Snapshot after = before;
  if (!tick.edits.empty()) {
    absl::StatusOr<std::shared_ptr<const World>> edited = before.world().Edited(tick.edits);
    if (!edited.ok()) return edited.status();
    if (absl::Status status = CheckEdgeEnds(before.world(), tick.edits); !status.ok())
      return status;
    ++after.version;
    after.navigator = before.navigator->Next(*std::move(edited));
  }
  const std::vector<SlotChange> changes =
      ReviewBookings(tick.edits, *after.navigator, after.bookings);
  std::string receipt = tick.book ? tick.book(after, changes, after.bookings, job) : "";
  if (absl::Status status = Keep(before, tick, std::move(after), receipt, job); !status.ok())
    return status;
  return receipt;
}

absl::Status LiveWorld::Keep(const Snapshot& before, const Tick& tick, Snapshot after,
                             const std::string& receipt, Job& job) {
  const std::set<uint64_t> rebooked = after.bookings.TakeChanges();
  if (tick.edits.empty() && rebooked.empty()) return absl::OkStatus();
  Snapshot stored_before = before;
  Snapshot stored_after = after;
  stored_before.bookings = lasting_;
  stored_after.bookings = LastingAfter(after.bookings, rebooked);
  const std::set<uint64_t> to_store = stored_after.bookings.TakeChanges();
  if (!tick.edits.empty() || !to_store.empty()) {
    absl::Status status = WriteJournal(job, [&] {
      return journal_.Edited(name_, {stored_before, tick, stored_after, to_store, receipt});
    });
    if (!status.ok()) return status;
  }
  lasting_ = std::move(stored_after.bookings);
  Publish(std::make_shared<Snapshot>(std::move(after)));
  return absl::OkStatus();
}

Bookings LiveWorld::LastingAfter(const Bookings& bookings,
                                 const std::set<uint64_t>& rebooked) const {
  Bookings lasting = lasting_;
  for (const uint64_t unit : rebooked) {
    const bool agent = crowd_ != nullptr && crowd_->Has(unit);
    const Bookings::Pointer held = agent ? nullptr : bookings.Of(unit);
    held != nullptr ? lasting.Hold(*held) : lasting.Release(unit);
  }
  return lasting;
}

void LiveWorld::Publish(std::shared_ptr<const Snapshot> snapshot) {
  const std::lock_guard lock(snapshot_mutex_);
  snapshot_.swap(snapshot);  // So that the old one is freed outside the lock.
}

absl::Status LiveWorld::Resume(Snapshot snapshot, const Remains& remains) {
  for (const auto& [id, receipt] : remains.requests) recent_requests_.Add(id, receipt);
  agents_lost_ = remains.agents_lost;
  lasting_ = snapshot.bookings;
  if (!remains.agents.empty()) {
    Job job;
    Agents().Enter(snapshot.navigator, snapshot.bookings, job);
    if (absl::Status status = crowd_->Restore(remains.agents, job); !status.ok()) return status;
    snapshot.bookings.TakeChanges();
    snapshot.occupants = crowd_->occupants();
    agent_count_ = crowd_->size();
  }
  Publish(std::make_shared<Snapshot>(std::move(snapshot)));
  return absl::OkStatus();
}

Remains LiveWorld::Suspend() {
  if (crowd_ == nullptr) return {.agents_lost = agents_lost_};
  return {crowd_->Save(Now()->bookings), recent_requests_.All(), agents_lost_};
}

Crowd& LiveWorld::Agents() {
  if (crowd_ == nullptr) crowd_ = std::make_unique<Crowd>(max_agents_);
  return *crowd_;
}

void LiveWorld::DismissAgents() {
  crowd_.reset();
  agent_count_ = 0;
  agents_lost_ = false;
  noted_agents_ = false;
}

bool LiveWorld::LeaseOver(Clock::time_point now) const {
  const std::shared_ptr<const Snapshot> snapshot = Now();
  return snapshot != nullptr && snapshot->settings->lease.count() > 0 &&
         now - last_used_.load(std::memory_order_relaxed) > snapshot->settings->lease;
}

absl::Status NoSuchWorld(const std::string& name) {
  return absl::NotFoundError(absl::StrCat("there is no world ", QuotedExcerpt(name)));
}

absl::Status NameTaken(const std::string& name) {
  return absl::AlreadyExistsError(absl::StrCat("there is already a world ", QuotedExcerpt(name)));
}

absl::Status ReadOnlyWorld(const std::string& name) {
  return absl::FailedPreconditionError(
      absl::StrCat("world ", QuotedExcerpt(name),
                   " is a read-only template: make a world with copy_of and change that"));
}

}  // namespace wend
