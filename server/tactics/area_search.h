#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "routing/query/restrictions.h"
#include "tactics/area_queries.h"
#include "tactics/flood.h"

namespace wend {

// An area query with its view of the world and its flood, or else the reason that it has none.
class AreaSearch {
 public:
  // Floods out from the start, or in to the `others`. The arguments must outlive this.
  AreaSearch(const Router& router, const AreaQuery& query, Direction direction, Job& job);

  Outcome outcome() const { return outcome_; }
  const std::string& error() const { return error_; }

  // These need the outcome to be kFound.
  const RestrictedView& view() const { return *view_; }
  const Flood& flood() const { return *flood_; }
  const Spot& start() const { return origins_.front(); }

  // Another flood, in the world as `router` has it. Null, and the outcome is kInvalid, if it is
  // refused.
  std::unique_ptr<Flood> FloodFrom(const Router& router, std::span<const Spot> origins,
                                   Direction direction, FloodLimit limit);

  // From the start, to a spot that was reached.
  Path PathTo(const Spot& spot) const;
  // With the outcome and the error.
  Path Refusal() const { return {.outcome = outcome_, .error = error_}; }

 private:
  const AreaQuery& query_;
  Job& job_;
  Outcome outcome_ = Outcome::kInvalid;
  std::string error_;
  std::optional<RestrictedView> view_;
  std::vector<Spot> origins_;
  bool start_moved_ = false;
  std::unique_ptr<Flood> flood_;
};

// Where each of `points` stands, leaving out those that are blocked.
std::vector<Spot> SnapAll(const Router& router, std::span<const Point> points,
                          std::optional<double> snap_distance);

}  // namespace wend
