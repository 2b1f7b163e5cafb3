#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "agents/agent.h"
#include "agents/point_grid.h"
#include "routing/navigator.h"
#include "tactics/sight.h"

namespace wend {

// Who can see whom, with the agents where they were at the last Update. Thread-safe between
// updates.
class Lookout {
 public:
  explicit Lookout(const AgentTable& table) : table_(table) {}

  // `navigator` must last until the next call.
  void Enter(const Navigator& navigator) { vision_.emplace(navigator); }
  void Update();

  const AgentTable& table() const { return table_; }

  // Whether nothing blocks the line between the two, at whatever range.
  bool Sees(const Agent& watcher, const Agent& target) const;

  // The nearest enemy in sight that is `wanted`, or null. Where many in range are hidden it tries
  // the nearest few, and some of the rest, others at each update.
  const Agent* NearestEnemy(const Agent& watcher,
                            absl::FunctionRef<bool(const Agent&)> wanted) const;

 private:
  struct Figure {
    Point position;
    uint32_t team;
    uint32_t agent;
    uint32_t next_of_other_team;  // So that a watcher passes over its own army at one stride.
  };

  const AgentTable& table_;
  std::optional<Vision> vision_;
  uint64_t updates_ = 0;
  std::vector<Point> positions_;
  PointGrid grid_;
  std::vector<Figure> figures_;  // In the grid's order. Empty if nobody has an enemy to see.
};

}  // namespace wend
