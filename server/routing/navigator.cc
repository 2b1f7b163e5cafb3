#include "routing/navigator.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "routing/route_store.h"
#include "routing/router.h"

namespace wend {
namespace {

// Routers kept for movers that were not declared. A caller with endless movers pushes out only
// those that are used less than its own.
constexpr size_t kMostCasualRouters = 32;

}  // namespace

// What all the versions of one world have in common.
struct Navigator::History {
  Routing& routing;
  Navigator::Options options;
  // For a copy, the version that it, or its source, was copied from. New movers start there, so
  // that all its copies share their indexes.
  std::shared_ptr<const Navigator> origin;
  uint64_t id;
  std::unique_ptr<RouteStore> route_store = std::make_unique<RouteStore>();

  static std::shared_ptr<const History> New(Routing& routing, Navigator::Options options,
                                            std::shared_ptr<const Navigator> origin) {
    static std::atomic<uint64_t> last = 0;
    if (options.repeatable && options.declared_movers.empty()) options.declared_movers = {Mover{}};
    return std::make_shared<History>(
        History{routing, std::move(options), std::move(origin), ++last});
  }
};

// The routers of one version. One from an earlier version stands in until it is asked for.
class Navigator::Roster {
 public:
  struct Entry {
    std::shared_ptr<const Router> router;
    bool declared = false;
    bool current = false;
  };

  Roster(std::shared_ptr<const History> history, std::vector<Entry> entries)
      : history_(std::move(history)), entries_(std::move(entries)) {}

  const std::shared_ptr<const History>& history() const { return history_; }

  std::vector<Entry> entries() const {
    const std::lock_guard lock(mutex_);
    return entries_;
  }

  std::shared_ptr<const Router> RouterFor(const std::shared_ptr<const World>& world,
                                          const Body& body, bool declare) {
    std::shared_ptr<const Router> dropped;  // Freed once the lock is released.
    const std::lock_guard lock(mutex_);
    auto entry =
        std::ranges::find_if(entries_, [&](const Entry& e) { return e.router->body() == body; });
    if (entry == entries_.end()) {
      dropped = MakeRoom();
      entry = entries_.insert(entries_.end(), FromOrigin(*world, body));
    }
    if (declare && !entry->declared) {
      entry->declared = true;
      entry->current = entry->current && !history_->options.repeatable;
    }
    if (!entry->current) {
      auto next = std::make_shared<const Router>(world, body, entry->router.get(),
                                                 OptionsFor(entry->declared), history_->routing);
      dropped = std::exchange(entry->router, std::move(next));
      entry->current = true;
    }
    return entry->router;
  }

 private:
  Entry FromOrigin(const World& world, const Body& body) const {
    const Navigator* origin = history_->origin.get();
    if (origin == nullptr) return {};
    return {.router = origin->roster_->RouterFor(origin->world_, body, false),
            .current = &origin->world() == &world};
  }

  Router::Options OptionsFor(bool declared) const {
    if (history_->options.repeatable) return {declared ? Upkeep::kInStep : Upkeep::kNone};
    return {history_->origin != nullptr ? Upkeep::kThrifty : Upkeep::kEager, history_->id};
  }

  std::shared_ptr<const Router> MakeRoom() {
    if (std::ranges::count(entries_, false, &Entry::declared) < ptrdiff_t{kMostCasualRouters})
      return nullptr;
    const auto least_used = std::ranges::min_element(entries_, {}, [](const Entry& entry) {
      return std::pair(entry.declared, entry.router->uses().load());
    });
    std::shared_ptr<const Router> router = std::move(least_used->router);
    entries_.erase(least_used);
    for (const Entry& entry : entries_)
      entry.router->uses() -= entry.router->uses() / 256;  // Old use fades.
    return router;
  }

  std::shared_ptr<const History> history_;
  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
};

Navigator::Navigator(std::shared_ptr<const World> world, std::unique_ptr<Roster> roster)
    : world_(std::move(world)), roster_(std::move(roster)) {}

Navigator::~Navigator() = default;

absl::StatusOr<std::shared_ptr<const Navigator>> Navigator::Create(
    std::shared_ptr<const World> world, const Options& options, Routing& routing) {
  return Start(std::move(world), std::make_unique<Roster>(History::New(routing, options, nullptr),
                                                          std::vector<Roster::Entry>()));
}

absl::StatusOr<std::shared_ptr<const Navigator>> Navigator::Copy(const Options& options) const {
  const History& history = *roster_->history();
  std::shared_ptr<const Navigator> origin;
  if (!options.repeatable && !history.options.repeatable) {
    origin = history.origin != nullptr ? history.origin : shared_from_this();
  }
  std::vector<Roster::Entry> entries = roster_->entries();
  for (Roster::Entry& entry : entries) {
    entry.declared = false;
    entry.current = entry.current && origin != nullptr;
  }
  return Start(world_,
               std::make_unique<Roster>(History::New(history.routing, options, std::move(origin)),
                                        std::move(entries)));
}

std::shared_ptr<const Navigator> Navigator::Next(std::shared_ptr<const World> edited) const {
  std::vector<Roster::Entry> entries = roster_->entries();
  for (Roster::Entry& entry : entries) entry.current = false;
  std::shared_ptr<const Navigator> next(new Navigator(
      std::move(edited), std::make_unique<Roster>(roster_->history(), std::move(entries))));
  // Which index a repeatable world has must not depend on which versions were asked.
  if (roster_->history()->options.repeatable) next->Declare().IgnoreError();
  return next;
}

absl::StatusOr<std::shared_ptr<const Navigator>> Navigator::Start(
    std::shared_ptr<const World> world, std::unique_ptr<Roster> roster) {
  std::shared_ptr<const Navigator> navigator(new Navigator(std::move(world), std::move(roster)));
  if (absl::Status status = navigator->Declare(); !status.ok()) return status;
  return navigator;
}

absl::Status Navigator::Declare() const {
  for (const Mover& mover : roster_->history()->options.declared_movers) {
    for (const PathKind kind : {PathKind::kSmooth, PathKind::kSteps}) {
      const absl::StatusOr<Body> body = world_->BodyOf(mover, kind);
      if (!body.ok()) return body.status();
      roster_->RouterFor(world_, *body, true)->shelf().Acquire();
    }
  }
  return absl::OkStatus();
}

Routing& Navigator::routing() const { return roster_->history()->routing; }

RouteStore* Navigator::route_store() const {
  return roster_->history()->options.repeatable ? nullptr : roster_->history()->route_store.get();
}

absl::StatusOr<std::shared_ptr<const Router>> Navigator::RouterFor(const Mover& mover,
                                                                   PathKind kind) const {
  const absl::StatusOr<Body> body = world_->BodyOf(mover, kind);
  if (!body.ok()) return body.status();
  return roster_->RouterFor(world_, *body, false);
}

bool Navigator::settled() const {
  return std::ranges::all_of(roster_->entries(), [](const Roster::Entry& entry) {
    return entry.router->shelf().settled();
  });
}

}  // namespace wend
