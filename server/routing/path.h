#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "geometry/point.h"
#include "worlds/mover.h"
#include "worlds/space.h"

namespace wend {

struct LinkTaken {
  std::string id;
  uint32_t point_index = 0;  // The link leads from that point of the path to the next.
};

// A path that a game is already walking, from where its unit is now.
struct HeldRoute {
  std::vector<Point> points;
  std::vector<LinkTaken> links;
};

// For one query on a grid or a graph. Each point stands for its cell or node.
struct Restrictions {
  std::vector<Point> blocked;
  std::vector<Point> no_stop;  // It may cross these, but not end on one.

  bool empty() const { return blocked.empty() && no_stop.empty(); }
};

struct PathQuery {
  Point start;
  Point goal;
  std::optional<Mover> mover;           // Replaces the batch's mover.
  std::optional<double> snap_distance;  // Unset: the world's default.
  bool allow_partial = false;

  // If not empty these replace `goal`, and the path leads to the one that is cheapest to reach.
  std::vector<Point> goals;
  // If not empty this replaces `goal`, and the path ends where the body touches that obstacle.
  std::string goal_obstacle;
  // The path ends at the cheapest place within this straight-line distance of the goal.
  double goal_range = 0;
  // A dearer path is kOverLimit or, with allow_partial, is cut at the limit and kPartial.
  double cost_limit = kInfinity;
  std::vector<std::string> ignore_obstacles;
  // Replaces `start` and, unless another goal is given, `goal`. If the body can still walk all of
  // it the answer is kStillClear, with no points; if not, it is a new path.
  std::optional<HeldRoute> held_route;
  // If not empty these replace `start` and `goal`. A route between two places is stored.
  std::string start_place;
  std::string goal_place;
  Restrictions restrictions;

  PathKind kind = PathKind::kSmooth;  // For a mesh, whose routers draw both. FindPaths sets it.
  bool every_cell = false;
  bool corners_only = false;
};

enum class Outcome : uint8_t {
  kFound,
  kPartial,
  kNoPath,
  kStartBlocked,
  kGoalBlocked,
  kNoRoom,
  kInvalid,
  kOverLimit,
  kStillClear,
};
inline constexpr int kOutcomes = 9;

// How a query was answered.
enum class Source : uint8_t {
  kEnds,      // Its ends settled it: malformed, blocked, in plain reach, or on different islands.
  kCache,     // A cached route that is provably still the cheapest.
  kIndex,     // An index, of this version or provably still right.
  kRepaired,  // A search that an outdated index guided.
  kSearched,  // A search with no index.
};
inline constexpr int kSources = 5;

// An answer. Reusing one keeps its memory.
struct Path {
  Outcome outcome = Outcome::kInvalid;
  double cost = 0;
  Polyline line;  // Empty unless the outcome is kFound or kPartial.
  std::vector<LinkTaken> links;
  bool start_moved = false;
  bool goal_moved = false;
  uint32_t goal_index = 0;  // Which of PathQuery::goals the path leads to.
  std::string error;        // Why, when the outcome is kInvalid.
  Source source = Source::kEnds;

  // Empties the path and gives it `fresh` as its outcome.
  void Reset(Outcome fresh);
};

}  // namespace wend
