#pragma once

#include <gmock/gmock.h>

#include <map>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "routing/navigator.h"
#include "routing/path.h"
#include "routing/routing.h"
#include "tests/oracles/board.h"

namespace wend {

// A world with routing of its own, which a test edits and asks.
class Site {
 public:
  static constexpr Routing::Options kNoIndex = {.route_cache_bytes = 0, .index_memory_bytes = 0};
  static constexpr Routing::Options kIndexOnly = {.route_cache_bytes = 0};
  static constexpr Routing::Options kEverything = {.route_cache_bytes = 1 << 20};

  explicit Site(std::shared_ptr<const World> world, const Routing::Options& options = kEverything,
                const Navigator::Options& navigation = {});

  // Another history, which shares this one's routing.
  Site Copy(const Navigator::Options& navigation = {}) const;

  const Navigator& navigator() const { return *navigator_; }
  const RoutingCounters& counters() const { return routing_->counters(); }

  void Apply(std::vector<Edit> edits);
  Path Find(PathKind kind, const PathQuery& query, const Mover& mover = {}) const;
  std::vector<Path> FindAll(PathKind kind, std::span<const PathQuery> queries,
                            const Mover& mover = {}) const;

  // Asks for the mover's index, and waits for every build.
  void Settle(PathKind kind, const Mover& mover = {}) const;

 private:
  std::shared_ptr<Routing> routing_;
  std::shared_ptr<const Navigator> navigator_;
};

// A grid drawn in rows split by white space: `#` is wall, a digit is an area of that cost, and a
// letter is ground that names its cell's centre.
struct Sketch {
  explicit Sketch(const std::string& rows);
  Point operator[](char mark) const { return marks.at(mark); }
  Zone CellOf(char mark) const;

  oracle::Board board;
  std::map<char, Point> marks;
};

inline constexpr std::array kBothKinds = {PathKind::kSteps, PathKind::kSmooth};

void PrintTo(const Path& path, std::ostream* out);
void PrintTo(const Point& point, std::ostream* out);

MATCHER_P(Is, outcome, "") { return arg.outcome == outcome; }
MATCHER_P(Costs, cost, "") {
  return cost == kInfinity
             ? arg.outcome == Outcome::kNoPath
             : !arg.line.points.empty() && std::abs(arg.cost - cost) <= 1e-3 + 1e-5 * cost;
}
MATCHER_P(EndsAt, point, "") {
  return !arg.line.points.empty() && Distance(arg.line.points.back(), point) <= 1e-3;
}

// The path runs from `start` to `goal` clear of the walls, costs what it says at each point, and
// has no point that is in line with its neighbours.
testing::AssertionResult IsSound(const Path& path, const oracle::Board& board, Point start,
                                 Point goal, double radius);

}  // namespace wend
