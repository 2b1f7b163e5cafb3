#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "engine/snapshot.h"
#include "engine/tick.h"
#include "engine/world_plan.h"

namespace wend {

// Hears of each change before anyone can see it, and refuses the change by returning an error.
// Calls that concern one world, as the source of a copy too, come one at a time and in order. This
// base class keeps nothing.
class Journal {
 public:
  // The edits of `tick`, and the bookings of the `rebooked` units, make `after` from `before`.
  struct Step {
    const Snapshot& before;
    const Tick& tick;
    const Snapshot& after;
    const std::set<uint64_t>& rebooked;
    const std::string& receipt;  // Of Tick::book.
  };

  virtual ~Journal() = default;

  virtual absl::Status Created(const WorldPlan& /*plan*/, const Snapshot& /*made*/) {
    return absl::OkStatus();
  }

  virtual absl::Status Edited(const std::string& /*name*/, const Step& /*step*/) {
    return absl::OkStatus();
  }

  // The world is about to spawn or drive agents, or has none left. It is told only when that
  // changes, and once for a world that was restored.
  virtual absl::Status Peopled(const std::string& /*name*/, bool /*has_agents*/) {
    return absl::OkStatus();
  }

  virtual absl::Status Deleted(const std::string& /*name*/) { return absl::OkStatus(); }

  // Whether a change waits for another machine, and so should not keep a worker meanwhile.
  virtual bool remote() const { return false; }
};

}  // namespace wend
