#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/avoidance.h"
#include "agents/commands.h"
#include "agents/states.h"
#include "agents/traits.h"
#include "agents/walker.h"

namespace wend {

inline constexpr Point kNowhere = {std::numeric_limits<double>::quiet_NaN(), 0, 0};

// What an agent goes back to after a search, a chase or an attack.
struct Order {
  AgentState state = AgentState::kIdle;
  std::vector<Point> points;
  size_t next = 0;               // The point that it is on its way to.
  size_t passed_over = 0;        // How many in a row it has found no path to, or stood at already.
  std::optional<Point> reached;  // Where it stood at the last that it came to.
  bool allow_partial = false;
  uint64_t march = 0;   // The march that it is part of, or 0.
  bool staged = false;  // Its point is only a stage of that march, which will give it the next.

  std::optional<Point> slot;  // That it was sent to. It stays set once the agent is there.
  std::optional<Point> exit;  // On a graph, the node from which it walks to that slot.
  bool forfeit = false;       // It found no path to its slot, which is yet to be freed.
};

// Whom an agent chases or attacks.
struct Quarry {
  AgentId id = 0;
  Point last_seen;
  bool ordered = false;  // By the game, and not picked by the agent.
  bool in_sight = false;
  double struck_from = 0;     // The distance at which the attack began.
  std::optional<Point> exit;  // See Walker::exit.
};

// The time since an agent last made progress.
struct Stall {
  double mark = kInfinity;  // What was left of its route then.
  double seconds = 0;

  void Count(double remaining, double least_progress, double passed) {
    if (remaining < mark - least_progress) {
      *this = {remaining};
    } else {
      seconds += passed;
    }
  }
};

// Of no progress: after these an agent makes do with where it is, or says that it is blocked.
inline constexpr double kSecondsToSettle = 0.6;
inline constexpr double kSecondsToBlocked = 5;

// How an agent is getting on among the others.
struct Headway {
  Stall stall;           // Since it last got on from where others had driven it back to.
  Stall overall;         // Since it last got farther than ever.
  double insisting = 0;  // The seconds for which others must still make way for it.
  double calm = 0;       // The seconds since it was last made to step aside.
  Turn turn = kNoTurn;
  Push yielding;             // As of the last step.
  bool displaced = false;    // It has stepped aside, and not yet set off back.
  bool crowded_out = false;  // As of the last step,
  bool met_rival = false;    // and of any since it set off.
  bool blocked = false;      // It has said so, and made no progress since.
};

// What the game last heard of an agent.
struct AgentView {
  AgentId id = 0;
  Point position;
  Point velocity;
  AgentState state = AgentState::kIdle;
  AgentId target = 0;  // Whom it chases or attacks.

  friend bool operator==(const AgentView&, const AgentView&) = default;
};

struct Agent {
  AgentId id;
  Traits traits;
  Walker walker;
  Point velocity;
  AgentState state = AgentState::kIdle;

  Point destination;        // Where its state takes it. For an idle agent, its post.
  Point claim = kNowhere;   // See Disc.
  bool unplanned = false;   // It has no route to its destination yet.
  double pace = kInfinity;  // The speed that its march allows.
  double waited = 0;        // At a noise, or with no way to get nearer its quarry.
  Headway headway;
  Order order;
  Quarry quarry;
  bool thwarted = false;  // It has given up a chase since its last order.

  std::vector<std::string> places;  // That it is inside, in order of name.

  std::vector<AgentEvent> events;  // Not yet collected.
  AgentView reported;

  double radius() const { return traits.mover->radius; }
  bool engaged() const { return state == AgentState::kChase || state == AgentState::kAttack; }
  AgentView view() const {
    return {id, walker.position(), velocity, state, engaged() ? quarry.id : 0};
  }
  // A step uses the members before `order`.
  void PrefetchForStep() const {
    const auto* const end = reinterpret_cast<const char*>(&order);
    for (const auto* line = reinterpret_cast<const char*>(this); line < end; line += 64)
      __builtin_prefetch(line);
  }
  void Tell(EventKind kind, Point position, AgentId other = 0, std::string name = "") {
    events.push_back({id, kind, position, other, std::move(name)});
  }
};

// A world's agents, in an order that depends on the commands alone.
struct AgentTable {
  std::vector<Agent> agents;
  absl::flat_hash_map<AgentId, uint32_t> indexes;

  // Null if there is none.
  const Agent* Find(AgentId id) const {
    const auto found = indexes.find(id);
    return found == indexes.end() ? nullptr : &agents[found->second];
  }
  Agent* Find(AgentId id) { return const_cast<Agent*>(std::as_const(*this).Find(id)); }
};

}  // namespace wend
