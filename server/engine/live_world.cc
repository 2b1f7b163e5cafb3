#include "engine/live_world.h"

#include "absl/strings/str_cat.h"
#include "formats/file.h"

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
    return TickResult{.snapshot = std::move(now)};
  }
  std::unique_lock turn(turn_, std::try_to_lock);
  if (!turn.owns_lock()) job.Aside([&turn] { turn.lock(); });
  if (!job.Continue()) return absl::CancelledError("the tick was cancelled before it began");
  return RunInTurn(tick, job.Uncancellable());
}

absl::StatusOr<TickResult> LiveWorld::RunInTurn(const Tick& tick, Job& job) {
  if (deleted_) return NoSuchWorld(name_);
  const std::shared_ptr<const Snapshot> before = Now();
  if (before->settings->read_only) return ReadOnlyWorld(name_);
  if (const std::string* receipt = recent_requests_.Find(tick.request_id)) {
    return TickResult{.snapshot = before, .earlier_receipt = *receipt};
  }
  if (absl::Status status = CheckVersions(tick, before->version); !status.ok()) return status;

  absl::StatusOr<std::shared_ptr<const Snapshot>> after = before;
  if (!tick.edits.empty()) {
    const auto commit = [&] { after = Commit(*before, tick); };
    SlowToCommit(tick, *before) || journal_.congested() ? job.Aside(commit) : commit();
    if (!after.ok()) return after.status();
  }
  recent_requests_.Add(tick.request_id, tick.act ? tick.act(**after, job) : "");
  return TickResult{.snapshot = *std::move(after)};
}

absl::StatusOr<std::shared_ptr<const Snapshot>> LiveWorld::Commit(const Snapshot& before,
                                                                  const Tick& tick) {
  absl::StatusOr<std::shared_ptr<const World>> edited = before.world().Edited(tick.edits);
  if (!edited.ok()) return edited.status();
  if (absl::Status status = journal_.Edited(name_, before, tick); !status.ok()) return status;
  auto after = std::make_shared<Snapshot>(before);
  ++after->version;
  after->navigator = before.navigator->Next(*std::move(edited));
  Publish(after);
  return after;
}

void LiveWorld::Publish(std::shared_ptr<const Snapshot> snapshot) {
  const std::lock_guard lock(snapshot_mutex_);
  snapshot_.swap(snapshot);  // So that the old one is freed outside the lock.
}

bool LiveWorld::LeaseOver(Clock::time_point now) const {
  const std::shared_ptr<const Snapshot> snapshot = Now();
  return snapshot != nullptr && snapshot->settings->lease.count() > 0 &&
         now - last_used_.load(std::memory_order_relaxed) > snapshot->settings->lease;
}

absl::Status NoSuchWorld(const std::string& name) {
  return absl::NotFoundError(absl::StrCat("there is no world ", QuotedExcerpt(name)));
}

absl::Status ReadOnlyWorld(const std::string& name) {
  return absl::FailedPreconditionError(
      absl::StrCat("world ", QuotedExcerpt(name),
                   " is a read-only template: make a world with copy_of and change that"));
}

}  // namespace wend
