#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "geometry/point.h"
#include "routing/navigator.h"
#include "routing/path.h"
#include "runtime/job.h"
#include "worlds/mover.h"

namespace wend {

enum class Shape : uint8_t {
  kSquare,
  kLine,    // Abreast, across the facing.
  kColumn,  // In single file, along the facing.
  kWedge,   // A filled triangle whose point leads.
  kCircle,  // A ring round the goal.
  kCustom,  // FormationQuery::offsets.
};

enum class AssignmentRule : uint8_t {
  kBest,           // The least sum of squared distances.
  kFarthestFirst,  // The slot farthest from the units takes its nearest unit, and so on.
};

// Where walls lie between, a group up to this size is assigned by the distance walked from each
// unit to each slot. A larger one is placed by how far each unit walks and where it arrives from.
inline constexpr size_t kLargestWalkedGroup = 64;

// The most movers that differ from one another in one formation, or among one world's agents.
inline constexpr size_t kMostDistinctMovers = 256;

struct Unit {
  Point position;
  std::optional<Mover> mover;  // Replaces the batch's mover.
};

struct FormationQuery {
  std::vector<Unit> units;
  Point goal;  // The formation's centre.
  Shape shape = Shape::kSquare;
  // For kCustom, the slots as seen from the goal, in world units: x along the facing, and y a
  // quarter turn from it, the way that the world's y lies from its x. The first ones are used, one
  // a unit; units left over get kNoRoom.
  std::vector<Point> offsets;
  // Between neighbouring slots. Unset: three times the largest radius, or 1 for points.
  std::optional<double> spacing;
  std::optional<Point> facing;          // A direction. Unset: the direction of arrival.
  std::optional<double> snap_distance;  // For the goal and the units. Unset: the world's default.
  AssignmentRule rule = AssignmentRule::kBest;
  bool with_paths = false;
};

struct Placement {
  // kFound, kNoRoom, kStartBlocked, kGoalBlocked, kNoPath if the unit cannot reach the goal, or
  // kInvalid if its position or mover is malformed.
  Outcome outcome = Outcome::kInvalid;
  Point position;      // The unit's slot, if kFound.
  bool moved = false;  // The slot is not where the shape put it.
  std::string error;   // Why, if kInvalid.
};

struct Formation {
  std::vector<Placement> placements;  // One a unit, in the units' order. Empty if `error` is set.
  std::vector<Path> paths;            // With with_paths, each unit's smooth path to its slot.
  Point facing;                       // The direction that was used, of length 1.
  std::string error;                  // Set when the query is malformed.
};

// Lays slots out round the goal, fits them to the ground, and gives one to each unit. Units with no
// mover of their own are `mover`. If `job` is cancelled the answer means nothing.
Formation AssignFormation(const Navigator& navigator, const Mover& mover,
                          const FormationQuery& query, Job& job);

}  // namespace wend
