#pragma once

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "routing/path.h"
#include "routing/router.h"
#include "runtime/job.h"

namespace wend {

// The world as one query's restrictions make it.
class RestrictedView {
 public:
  // The cell or node at `start` is left free, so that a game can list those of all its units.
  // INVALID_ARGUMENT if a point is malformed, or the world has no cells or nodes. `router` must
  // outlive the view.
  static absl::StatusOr<RestrictedView> Create(const Router& router,
                                               const Restrictions& restrictions,
                                               std::optional<Point> start);

  // With walls where the query may not go, and where it may not stop as well.
  const Router& walking() const { return walking_ != nullptr ? *walking_ : *router_; }
  const Router& stopping() const { return stopping_ != nullptr ? *stopping_ : walking(); }

  bool MayStop(const Spot& spot) const {
    return stopping_ == nullptr || stopping_->space().Adopt(spot);
  }

 private:
  explicit RestrictedView(const Router& router) : router_(&router) {}

  const Router* router_;
  std::unique_ptr<const Router> walking_;
  std::unique_ptr<const Router> stopping_;
};

// Answers a sound query that has restrictions. A goal where it may not stop moves as a blocked one
// does, and a partial path is cut back to the last point where it may.
void FindRestricted(const Router& router, PathQuery query, Job& job, Path& path);

}  // namespace wend
