#include "agents/mover_table.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "tactics/formation.h"

namespace wend {
namespace {

// On a graph an agent needs every node of its way, to know where it can turn off or is cut off.
absl::StatusOr<std::shared_ptr<const Router>> RouterToWalkBy(const Navigator& navigator,
                                                             const Mover& mover) {
  const bool graph = navigator.world().kind() == WorldKind::kGraph;
  return navigator.RouterFor(mover, graph ? PathKind::kSteps : PathKind::kSmooth);
}

std::optional<std::vector<Box>> ClosedBetween(const Router& old, const Router& now) {
  constexpr size_t kMostBoxes = 32;
  std::vector<Box> boxes;
  if (!old.world().OpenedSince(now.world(), now.body(), boxes) || boxes.size() > kMostBoxes)
    return std::nullopt;
  for (Box& box : boxes) box = box.Grown(4 * now.space().tolerance());
  return boxes;
}

}  // namespace

void MoverTable::Rebind(std::shared_ptr<const Navigator> navigator) {
  navigator_ = std::move(navigator);
  DropUnused();
  // A mover that one version accepts, all do.
  for (const auto& shared : movers_) {
    const auto old = std::exchange(shared->router, *RouterToWalkBy(*navigator_, shared->mover));
    shared->closed = ClosedBetween(*old, *shared->router);
  }
}

absl::StatusOr<std::shared_ptr<const SharedMover>> MoverTable::Find(const Mover& mover) {
  for (const auto& shared : movers_) {
    if (shared->mover == mover) return shared;
  }
  DropUnused();
  if (movers_.size() == kMostDistinctMovers) {
    return absl::ResourceExhaustedError(absl::StrCat("a world's agents may have at most ",
                                                     kMostDistinctMovers, " different movers"));
  }
  absl::StatusOr<std::shared_ptr<const Router>> router = RouterToWalkBy(*navigator_, mover);
  if (!router.ok()) return router.status();
  const double radius = mover.radius.value_or(navigator_->world().default_radius());
  return movers_.emplace_back(
      std::make_shared<SharedMover>(SharedMover{mover, radius, *std::move(router)}));
}

void MoverTable::DropUnused() {
  std::erase_if(movers_, [](const auto& shared) { return shared.use_count() == 1; });
}

}  // namespace wend
