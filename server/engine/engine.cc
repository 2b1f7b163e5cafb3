#include "engine/engine.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/remains.h"
#include "formats/file.h"

namespace wend {
namespace {

absl::Status CheckPlanAlone(const WorldPlan& plan) {
  if (plan.name.empty() || plan.name.size() > kLongestWorldName ||
      std::ranges::any_of(plan.name, absl::ascii_iscntrl)) {
    return absl::InvalidArgumentError(absl::StrCat("a world's name has 1 to ", kLongestWorldName,
                                                   " bytes and no control character"));
  }
  if (!std::isfinite(plan.lease.count()) || plan.lease.count() < 0) {
    return absl::InvalidArgumentError("a lease must be a finite number of seconds from 0 up");
  }
  if (plan.movers.contains("")) return absl::InvalidArgumentError("a named mover needs a name");
  return absl::OkStatus();
}

// `old` is the world that has the plan's name, if there is one.
absl::Status CheckNameIsFree(const WorldPlan& plan, const Snapshot* old) {
  if (old == nullptr) return absl::OkStatus();
  if (!plan.replace) return NameTaken(plan.name);
  return old->settings->read_only ? ReadOnlyWorld(plan.name) : absl::OkStatus();
}

WorldSettings SettingsFor(const WorldPlan& plan, const WorldSettings& inherited) {
  WorldSettings settings = {.movers = plan.movers,
                            .lease = plan.lease,
                            .repeatable = plan.repeatable.value_or(inherited.repeatable),
                            .read_only = plan.read_only};
  settings.movers.insert(inherited.movers.begin(), inherited.movers.end());
  return settings;
}

absl::Status CheckNamedMovers(const WorldSettings& settings, const World& world,
                              const Limits& limits) {
  for (const auto& [name, mover] : settings.movers) {
    if (const auto body = world.BodyOf(mover, PathKind::kSmooth); !body.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("mover ", QuotedExcerpt(name), ": ", body.status().message()));
    }
  }
  return CheckLimit(settings.movers.size(), "named movers", limits.max_named_movers,
                    "--max_named_movers");
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Snapshot>> Engine::Create(const WorldPlan& plan) {
  if (absl::Status status = CheckPlanAlone(plan); !status.ok()) return status;
  std::shared_ptr<LiveWorld> source;
  if (plan.world == nullptr && plan.original == nullptr) {
    absl::StatusOr<std::shared_ptr<LiveWorld>> found = Find(plan.copy_of);
    if (!found.ok()) return found.status();
    source = *std::move(found);
  }
  const absl::StatusOr<std::shared_ptr<LiveWorld>> reserved = Reserve(plan.name);
  if (!reserved.ok()) return reserved.status();
  LiveWorld& world = **reserved;
  {
    // With the source's turn, the version that is copied is the one that the journal has.
    std::mutex no_other;
    const std::scoped_lock turns(
        world.turn_, source != nullptr && source != *reserved ? source->turn_ : no_other);
    if (world.gone_.ok()) {
      absl::StatusOr<std::shared_ptr<const Snapshot>> made = Fill(world, plan, source.get());
      if (world.Now() == nullptr) Forget(world, NoSuchWorld(plan.name));
      return made;
    }
  }
  return Create(plan);  // The entry was deleted while this call waited for its turn.
}

absl::Status Engine::Check(const WorldPlan& plan) const {
  if (absl::Status status = CheckPlanAlone(plan); !status.ok()) return status;
  const std::shared_lock lock(mutex_);
  const auto found = worlds_.find(plan.name);
  if (found == worlds_.end()) return CheckRoom();
  return CheckNameIsFree(plan, found->second->Now().get());
}

absl::Status Engine::Restore(const std::string& name, Snapshot snapshot, const Remains& remains) {
  const auto world = std::make_shared<LiveWorld>(name, journal_, limits_.max_agents);
  if (absl::Status status = world->Resume(std::move(snapshot), remains); !status.ok())
    return status;
  const std::lock_guard lock(mutex_);
  worlds_[name] = world;
  return absl::OkStatus();
}

absl::StatusOr<Remains> Engine::Evict(const std::string& name) {
  const absl::StatusOr<std::shared_ptr<LiveWorld>> found = Find(name);
  if (!found.ok()) return found.status();
  LiveWorld& world = **found;
  const std::lock_guard turn(world.turn_);
  if (!world.gone_.ok()) return NoSuchWorld(name);
  Forget(world, absl::UnavailableError(
                    absl::StrCat("world ", QuotedExcerpt(name), " has just moved: try again")));
  return world.Suspend();
}

absl::StatusOr<std::shared_ptr<LiveWorld>> Engine::Find(const std::string& name) const {
  const std::shared_lock lock(mutex_);
  const auto found = worlds_.find(name);
  if (found == worlds_.end() || found->second->Now() == nullptr) return NoSuchWorld(name);
  found->second->RenewLease(LiveWorld::Clock::now());
  return found->second;
}

std::vector<std::shared_ptr<const LiveWorld>> Engine::List(const std::string& prefix,
                                                           const std::string& after,
                                                           size_t most) const {
  std::vector<std::shared_ptr<const LiveWorld>> page;
  const std::shared_lock lock(mutex_);
  auto entry = after < prefix ? worlds_.lower_bound(prefix) : worlds_.upper_bound(after);
  for (; entry != worlds_.end() && entry->first.starts_with(prefix) && page.size() < most;
       ++entry) {
    if (entry->second->Now() != nullptr) page.push_back(entry->second);
  }
  return page;
}

size_t Engine::size() const {
  const std::shared_lock lock(mutex_);
  return worlds_.size();
}

size_t Engine::CountAgents() const {
  const std::shared_lock lock(mutex_);
  size_t count = 0;
  for (const auto& [name, world] : worlds_) count += world->agent_count_;
  return count;
}

absl::Status Engine::Delete(const std::string& name) {
  const absl::StatusOr<std::shared_ptr<LiveWorld>> world = Find(name);
  if (!world.ok()) return world.status();
  const std::lock_guard turn((*world)->turn_);
  return DeleteInTurn(**world);
}

std::vector<std::string> Engine::ExpireLeases(LiveWorld::Clock::time_point now) {
  std::vector<std::shared_ptr<LiveWorld>> overdue;
  {
    const std::shared_lock lock(mutex_);
    for (const auto& [name, world] : worlds_) {
      if (world->LeaseOver(now)) overdue.push_back(world);
    }
  }
  std::vector<std::string> expired;
  for (const std::shared_ptr<LiveWorld>& world : overdue) {
    const std::unique_lock turn(world->turn_, std::try_to_lock);
    if (turn.owns_lock() && world->LeaseOver(now) && DeleteInTurn(*world).ok()) {
      expired.push_back(world->name());
    } else {
      world->RenewLease(now);  // It is in use after all, or the journal is in trouble.
    }
  }
  return expired;
}

void Engine::RenewLeases(LiveWorld::Clock::time_point now) {
  const std::shared_lock lock(mutex_);
  for (const auto& [name, world] : worlds_) world->RenewLease(now);
}

std::vector<std::string> Engine::UnusedSince(LiveWorld::Clock::time_point time) const {
  std::multimap<LiveWorld::Clock::time_point, std::string> by_use;
  {
    const std::shared_lock lock(mutex_);
    for (const auto& [name, world] : worlds_) {
      if (const auto used = world->last_used_.load(); used < time) by_use.emplace(used, name);
    }
  }
  std::vector<std::string> names;
  names.reserve(by_use.size());
  for (auto& [used, name] : by_use) names.push_back(std::move(name));
  return names;
}

absl::Status Engine::CheckRoom() const {
  return CheckLimit(worlds_.size() + 1, "worlds", limits_.max_worlds, "--max_worlds");
}

absl::StatusOr<std::shared_ptr<LiveWorld>> Engine::Reserve(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (const auto found = worlds_.find(name); found != worlds_.end()) return found->second;
  if (absl::Status status = CheckRoom(); !status.ok()) return status;
  return worlds_[name] = std::make_shared<LiveWorld>(name, journal_, limits_.max_agents);
}

absl::StatusOr<std::shared_ptr<const Snapshot>> Engine::Fill(LiveWorld& world,
                                                             const WorldPlan& plan,
                                                             const LiveWorld* source) {
  const std::shared_ptr<const Snapshot> old = world.Now();
  if (absl::Status status = CheckNameIsFree(plan, old.get()); !status.ok()) return status;
  if (source != nullptr && !source->gone_.ok()) return NoSuchWorld(source->name());
  const std::shared_ptr<const Snapshot> copied = source != nullptr ? source->Now() : plan.original;

  WorldSettings settings = SettingsFor(plan, copied ? *copied->settings : WorldSettings());
  const World& ground = copied ? copied->world() : *plan.world;
  if (absl::Status status = CheckNamedMovers(settings, ground, limits_); !status.ok())
    return status;
  const Navigator::Options options = settings.NavigatorOptions();
  absl::StatusOr<std::shared_ptr<const Navigator>> navigator =
      copied ? copied->navigator->Copy(options) : Navigator::Create(plan.world, options, routing_);
  if (!navigator.ok()) return navigator.status();

  auto made = std::make_shared<const Snapshot>(
      Snapshot{.version = old ? old->version + 1 : 1,
               .navigator = *std::move(navigator),
               .settings = std::make_shared<WorldSettings>(std::move(settings)),
               .bookings = source != nullptr ? source->lasting_
                           : copied          ? copied->bookings
                                             : Bookings()});
  if (absl::Status status = journal_.Created(plan, *made); !status.ok()) return status;
  world.recent_requests_ = {};  // They were another world's.
  world.RenewLease(LiveWorld::Clock::now());
  world.DismissAgents();
  world.lasting_ = made->bookings;
  world.Publish(made);
  return made;
}

absl::Status Engine::DeleteInTurn(LiveWorld& world) {
  if (!world.gone_.ok()) return world.gone_;
  if (world.Now()->settings->read_only) return ReadOnlyWorld(world.name());
  if (absl::Status status = journal_.Deleted(world.name()); !status.ok()) return status;
  Forget(world, NoSuchWorld(world.name()));
  return absl::OkStatus();
}

void Engine::Forget(LiveWorld& world, absl::Status why) {
  world.gone_ = std::move(why);
  const std::lock_guard lock(mutex_);
  worlds_.erase(world.name());
}

}  // namespace wend
