#include "routing/upkeep/shelf.h"

#include <algorithm>
#include <array>
#include <utility>

namespace wend {
namespace {

// A repeatable world renews its index in the tick that edits its ground for this many times.
constexpr int kGroundEditsPerBuild = 64;

bool SameGround(const World& one, const World& other) {
  return one.ground_stamp() == other.ground_stamp();
}

}  // namespace

Shelf::Shelf(std::shared_ptr<const Network> network, const Shelf* previous, bool opened,
             Upkeep upkeep, IndexKeeper& keeper)
    : network_(std::move(network)), upkeep_(upkeep), keeper_(keeper) {
  if (upkeep_ == Upkeep::kNone) return;
  if (previous != nullptr) {
    const std::lock_guard lock(previous->mutex_);
    slots_ = previous->slots_;
    if (previous->upkeep_ == upkeep_) debt_ = previous->debt_;
    if (SameGround(previous->network_->world(), network_->world()) &&
        &previous->network_->ports() == &network_->ports()) {
      shared_ = previous->shared_;
    }
  }
  if (upkeep_ == Upkeep::kBorrowed) {
    slots_ = {slots_.ground, opened ? nullptr : slots_.covered};
    return;
  }
  if (upkeep_ == Upkeep::kInStep) {
    KeepInStep(previous);
    return;
  }
  // Until an index has been asked for, it may as well be of the latest ground.
  if (slots_.ground == nullptr ||
      (upkeep_ == Upkeep::kEager && !GroundIsCurrent() && !keeper_.Look(*slots_.ground).asked)) {
    slots_.ground = NewGroundSlot();
  }
  if (!opened) return;
  slots_.covered = nullptr;
  if (slots_.pending != nullptr && !slots_.pending->network()->world().obstacles().empty()) {
    slots_.pending = nullptr;
  }
  if (GroundIsCurrent() && !keeper_.Look(*slots_.ground).evicted) debt_ = {};
}

void Shelf::KeepInStep(const Shelf* previous) {
  const bool continues = previous != nullptr && previous->upkeep_ == Upkeep::kInStep;
  if (continues) {
    const bool edited = !SameGround(previous->network_->world(), network_->world());
    ground_edits_ = previous->ground_edits_ + (edited ? 1 : 0);
  }
  slots_ = {slots_.ground};
  if (slots_.ground == nullptr ||
      (!GroundIsCurrent() &&
       (!continues || ground_edits_ >= kGroundEditsPerBuild || !GroundIndexIsOfUse()))) {
    slots_.ground = NewGroundSlot();
    ground_edits_ = 0;
  }
  keeper_.BuildNow(slots_.ground);
}

Basis Shelf::Acquire() {
  const std::lock_guard lock(mutex_);
  if (slots_.ground == nullptr) return {};
  Promote();
  if (slots_.covered != nullptr) {
    if (Basis basis = BasisOf(*slots_.covered); basis.index != nullptr) return basis;
    slots_.covered = nullptr;
  }
  Basis basis = BasisOf(*slots_.ground);
  if (basis.index == nullptr && !keeper_.Look(*slots_.ground).asked) keeper_.Request(slots_.ground);
  return basis;
}

void Shelf::Report(uint64_t queries, std::chrono::nanoseconds searching) {
  if (upkeep_ != Upkeep::kEager && upkeep_ != Upkeep::kThrifty) return;
  const std::lock_guard lock(mutex_);
  (slots_.covered != nullptr ? slots_.covered : slots_.ground)->CountDemand(queries);
  if (slots_.pending != nullptr) slots_.pending->CountDemand(queries);
  if (searching.count() == 0 || slots_.pending != nullptr) return;
  const IndexKeeper::View ground = keeper_.Look(*slots_.ground);
  if (ground.busy) return;
  // A new index of a map's ground serves all its copies, so it is worth having sooner.
  constexpr int kEagerness = 16;
  debt_ += upkeep_ == Upkeep::kEager && !GroundIsCurrent() ? searching * kEagerness : searching;
  if (debt_ < ground.build_time) return;
  debt_ = {};
  if (!GroundIsCurrent()) {
    keeper_.Request(slots_.pending = NewGroundSlot());
  } else if (ground.evicted) {
    keeper_.Request(slots_.ground);
  } else if (ground.index != nullptr && !network_->world().obstacles().empty() &&
             (slots_.covered == nullptr || slots_.covered->network() != network_)) {
    keeper_.Request(slots_.pending = std::make_shared<IndexSlot>(network_));
  }
}

bool Shelf::settled() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::none_of(
      std::array{slots_.ground, slots_.covered, slots_.pending},
      [this](const auto& slot) { return slot != nullptr && keeper_.Look(*slot).busy; });
}

bool Shelf::HasExactLabels() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(std::array{slots_.ground, slots_.covered}, [this](const auto& slot) {
    const auto index =
        slot != nullptr && slot->network() == network_ ? keeper_.Look(*slot).index : nullptr;
    return index != nullptr && index->has_labels();
  });
}

std::shared_ptr<const Network> Shelf::NetworkLike(const World& world) const {
  const std::lock_guard lock(mutex_);
  for (const auto& slot : {slots_.ground, slots_.covered}) {
    if (slot == nullptr) continue;
    const World& indexed = slot->network()->world();
    const bool bare = indexed.obstacles().empty() && world.obstacles().empty();
    if (SameGround(indexed, world) && (bare || indexed.obstacles().SameAs(world.obstacles()))) {
      return slot->network();
    }
  }
  return nullptr;
}

std::shared_ptr<IndexSlot> Shelf::NewGroundSlot() const {
  const World& world = network_->world();
  if (world.obstacles().empty()) return std::make_shared<IndexSlot>(network_);
  return std::make_shared<IndexSlot>(
      std::make_shared<const Network>(world.Bare(), network_->body(), network_.get()));
}

bool Shelf::GroundIsCurrent() const {
  return SameGround(slots_.ground->network()->world(), network_->world());
}

// A ground that has no index at all gains nothing by trying again at once.
bool Shelf::GroundIndexIsOfUse() const {
  const std::shared_ptr<const Index> index = keeper_.Look(*slots_.ground).index;
  return index == nullptr ||
         Difference::Find(*network_, *index, nullptr, /*repeatable=*/true) != nullptr;
}

void Shelf::Promote() {
  if (slots_.pending == nullptr) return;
  const IndexKeeper::View pending = keeper_.Look(*slots_.pending);
  // Landmarks of the new ground are no match for labels that need a little repair.
  if (pending.busy && (pending.index == nullptr || BasisOf(*slots_.ground).index != nullptr))
    return;
  if (slots_.pending->network()->world().obstacles().empty()) {
    slots_ = {slots_.pending};
  } else {
    slots_.covered = std::exchange(slots_.pending, nullptr);
  }
}

Basis Shelf::BasisOf(const IndexSlot& slot) {
  std::shared_ptr<const Index> index = keeper_.Look(slot).index;
  if (index == nullptr) return {};
  const uint64_t serial = index->network().serial();
  if (comparison_.serial != serial || comparison_.has_labels != index->has_labels()) {
    const bool repeatable = upkeep_ == Upkeep::kInStep || upkeep_ == Upkeep::kBorrowed;
    comparison_ = {serial, index->has_labels(),
                   Difference::Find(*network_, *index, shared_, repeatable)};
    if (comparison_.difference != nullptr) shared_ = comparison_.difference->shared();
  }
  if (comparison_.difference == nullptr) return {};
  return {std::move(index), slot.network() == network_, comparison_.difference};
}

}  // namespace wend
