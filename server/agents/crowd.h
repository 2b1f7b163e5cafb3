#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "agents/agent.h"
#include "agents/commands.h"
#include "agents/listeners.h"
#include "agents/lookout.h"
#include "agents/march.h"
#include "agents/mover_table.h"
#include "agents/occupants.h"
#include "agents/saved_agent.h"
#include "agents/traffic.h"
#include "routing/navigator.h"
#include "runtime/job.h"
#include "tactics/bookings.h"

namespace wend {

// Of a step that is not 0, in seconds.
inline constexpr double kShortestStep = 1e-6;
inline constexpr double kLongestStep = 3600;

// The agents of one world. A tick calls Enter, Apply for each command, Advance, and then reads the
// results. What comes out depends on those calls and on the paths found, never on the threads.
// Not thread-safe. Its jobs must not be cancelled.
class Crowd {
 public:
  explicit Crowd(size_t max_agents) : max_agents_(max_agents) {}
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;

  size_t size() const { return table_.agents.size(); }
  std::span<const Agent> agents() const { return table_.agents; }
  bool Has(AgentId id) const { return table_.Find(id) != nullptr; }

  // Moves the agents onto that version of the world. Those whose routes it breaks will plan again,
  // and those that were sent to a slot go by what they hold now.
  // `bookings` are the world's, and must last until the tick's last call.
  void Enter(std::shared_ptr<const Navigator> navigator, Bookings& bookings, Job& job);

  // A command that fails changes nothing.
  absl::Status Apply(const AgentCommand& command, Job& job);

  // Plans every new order, and then lets `seconds` pass. A long step is
  // taken as several short ones.
  void Advance(double seconds, Job& job);

  // What has happened since the last call: each agent's events in their order. It frees the
  // slots to which agents found no path.
  std::vector<AgentEvent> TakeEvents();

  // Shows `visit` every agent, or only those that differ from when they were last shown.
  void Report(bool changed_only, absl::FunctionRef<void(const AgentView&)> visit);

  // Every agent, with the slot that it holds among the world's `bookings`.
  std::vector<SavedAgent> Save(const Bookings& bookings) const;
  // Puts them back after Enter, as commands would, whatever the limit on agents is now.
  absl::Status Restore(std::span<const SavedAgent> agents, Job& job);

  // As of the last TakeEvents. It is the same pointer until they change, and may be null for none.
  const std::shared_ptr<const Occupants>& occupants() const { return occupants_; }

 private:
  // Commands that name no agent that exists, and then those for one. They are in orders.cc.
  absl::Status Do(AgentId id, const Spawn& spawn, Job& job);
  absl::Status Do(AgentId id, const MoveGroup& group, Job& job);
  absl::Status Do(AgentId id, const MakeNoise& made, Job& job);
  absl::Status Do(Agent& agent, const Remove& remove, Job& job);
  absl::Status Do(Agent& agent, const Change& change, Job& job);
  absl::Status Do(Agent& agent, const SetPosition& put, Job& job);
  absl::Status Do(Agent& agent, const Stop& stop, Job& job);
  absl::Status Do(Agent& agent, const MoveTo& move, Job& job);
  absl::Status Do(Agent& agent, const Patrol& patrol, Job& job);
  absl::Status Do(Agent& agent, const Attack& attack, Job& job);

  // Replaces the agent's order, and frees any slot that it holds, unless the order leads there.
  void Reorder(Agent& agent, Order order);
  Order OrderTo(const Booking& booking, AgentState state) const;
  void FollowBooking(Agent& agent) const;

  void ForEachAgent(Job& job, absl::FunctionRef<void(Agent&, uint32_t index)> work);
  void PlanOrders(Job& job);
  void ThinkAll(double seconds, Job& job);
  void MoveAll(double seconds, Job& job);
  void CountOccupants();
  double LongestSubstep() const;

  size_t max_agents_;
  Bookings* bookings_ = nullptr;
  Bookings followed_;  // As they were when every order last agreed with them.
  MoverTable movers_;
  AgentTable table_;
  Lookout lookout_{table_};
  std::optional<Listeners> listeners_;  // Unset once an agent may have come, gone or moved.
  std::vector<March> marches_;
  uint64_t marches_begun_ = 0;
  double clock_ = 0;        // The seconds stepped so far.
  bool disturbed_ = false;  // By a command or an edit, since the agents last thought.

  std::shared_ptr<const Occupants> occupants_;
  bool occupants_changed_ = false;  // With no event to say so.

  // Kept for their memory.
  Traffic traffic_;
  std::vector<Disc> intentions_;
};

}  // namespace wend
