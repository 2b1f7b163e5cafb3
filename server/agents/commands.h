#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "geometry/point.h"
#include "tactics/formation.h"
#include "tactics/hearing.h"
#include "worlds/mover.h"

namespace wend {

using AgentId = uint64_t;

// What an agent is like. Spawn takes a default for each field that is unset; Change leaves it be.
// Lengths are in world units and times in seconds.
struct TraitChanges {
  std::optional<Mover> mover;
  std::optional<double> speed;
  std::optional<double> acceleration;  // 0: it reaches its speed at once.
  std::optional<uint32_t> team;        // Agents of different teams are enemies.
  std::optional<double> sight_range;   // 0: it notices nobody by itself.
  std::optional<double> hearing_range;
  std::optional<double> attack_range;    // Between the edges of the two bodies.
  std::optional<double> search_seconds;  // How long it waits at a noise.
  std::optional<double> height;          // Agents this far above each other do not meet.
};

struct Spawn {
  Point position;
  TraitChanges traits;
};

struct Remove {};

struct Change {
  TraitChanges traits;
};

// Puts the agent there at once. It goes on with its order.
struct SetPosition {
  Point position;
};

struct Stop {};

struct MoveTo {
  Point goal;
  // Instead of `goal`: a free slot of this place, or of the nearest with this tag that has one. The
  // agent holds the slot until it is sent elsewhere, finds no path there, or is removed.
  std::string place;
  std::string place_tag;
  bool allow_partial = false;  // If the goal is out of reach, go as near as can be.
  bool engage = false;         // An attack-move: chase enemies that come into sight on the way.
};

// Walks from point to point, and from the last to the first again.
struct Patrol {
  std::vector<Point> points;
};

struct Attack {
  AgentId target = 0;
};

struct MoveGroup {
  std::vector<AgentId> agents;
  FormationQuery formation;  // Its units are the agents.
  bool engage = false;
};

// The command's agent, if there is one, does not hear its own noise.
struct MakeNoise {
  Noise noise;
};

struct AgentCommand {
  AgentId agent = 0;
  std::variant<Spawn, Remove, Change, SetPosition, Stop, MoveTo, Patrol, Attack, MoveGroup,
               MakeNoise>
      action;
};

enum class EventKind : uint8_t {
  kArrived,
  kBlocked,
  kNoPath,
  kSpotted,
  kLost,
  kHeard,
  kInAttackRange,
  kEnteredPlace,
  kLeftPlace,
  kTakingLink,
};

struct AgentEvent {
  AgentId agent = 0;
  EventKind kind = EventKind::kArrived;
  Point position;     // Of the other agent, the noise, the goal or the link's end; else its own.
  AgentId other = 0;  // Whom it spotted, lost, heard or has in range.
  std::string name;   // Of the place or the link.
};

}  // namespace wend
