#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "routing/navigator.h"
#include "routing/router.h"

namespace wend {

// A mover that agents share, with its router for the world's latest version.
struct SharedMover {
  Mover mover;
  double radius = 0;  // To other agents.
  std::shared_ptr<const Router> router;
  // A walk that was clear for the router before, and meets none of these, still is. Unset if there
  // are too many to be worth trying.
  std::optional<std::vector<Box>> closed;
};

// The movers of one world's agents, at most kMostDistinctMovers.
class MoverTable {
 public:
  const Navigator* navigator() const { return navigator_.get(); }

  // Gives every mover in use its router for that version.
  void Rebind(std::shared_ptr<const Navigator> navigator);

  // INVALID_ARGUMENT if the mover is malformed; RESOURCE_EXHAUSTED if it is one too many.
  absl::StatusOr<std::shared_ptr<const SharedMover>> Find(const Mover& mover);

 private:
  void DropUnused();

  std::shared_ptr<const Navigator> navigator_;
  std::vector<std::shared_ptr<SharedMover>> movers_;
};

}  // namespace wend
