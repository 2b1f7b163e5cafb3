#include "worlds/grid/subgoal_space.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>
#include <numbers>
#include <utility>

#include "worlds/grid/step_bearings.h"
#include "worlds/grid/step_patches.h"
#include "worlds/grid/step_pen.h"
#include "worlds/grid/step_ties.h"
#include "worlds/grid/step_turns.h"

namespace wend {
namespace {

// Swaps rows for columns, by exchanging ever smaller blocks (Warren, Hacker's Delight).
TileBits Transposed(TileBits bits) {
  uint64_t mask = 0xffffffff;
  for (int half = kTileSide / 2; half > 0; half /= 2, mask ^= mask << half) {
    for (int row = 0; row < kTileSide; row = (row + half + 1) & ~half) {
      const uint64_t differ = ((bits[row] >> half) ^ bits[row + half]) & mask;
      bits[row] ^= differ << half;
      bits[row + half] ^= differ;
    }
  }
  return bits;
}

// `step_costs` are of a straight step and a diagonal one. Inlined, its sum would live in memory.
[[gnu::noinline]] void DrawTurns(std::span<const int32_t> turns, GridFrame frame,
                                 std::array<double, 2> step_costs, double cost, Point* points,
                                 double* costs) {
  Cell last = CellOf(turns.front());
  for (size_t i = 0; i < turns.size(); ++i) {
    const Cell turn = CellOf(turns[i]);
    const int across = std::abs(turn.x - last.x);
    const int down = std::abs(turn.y - last.y);
    cost += (across | down) * step_costs[static_cast<size_t>(across == down)];
    points[i] = frame.CentreOf(turn);
    costs[i] = cost;
    last = turn;
  }
}

}  // namespace

SubgoalSpace::SubgoalSpace(std::shared_ptr<const GridWorld> world, const Body& body,
                           const Space* previous)
    : GridSpace(std::move(world), body, previous),
      tiles_(footing().tiling().count(), MemberOf(previous, &SubgoalSpace::tiles_),
             footing().stale_tiles()) {}

inline const SubgoalSpace::ScanTile& SubgoalSpace::TileAt(Cell cell) const {
  return tiles_.Get(footing().tiling().TileAt(cell), [this](int tile) { return MakeTile(tile); });
}

SubgoalSpace::ScanTile SubgoalSpace::MakeTile(int tile) const {
  const Window window(footing(), tile);
  TileBits walls;
  TileBits stops;
  for (int y = 0; y < kTileSide; ++y) {
    stops[y] = walls[y] = ~static_cast<uint64_t>(window.Free(y));
    for (const Cell wall : kDiagonals)
      stops[y] |= static_cast<uint64_t>(window.BesideCorner(y, wall));
  }
  return {{walls, Transposed(walls)}, {stops, Transposed(stops)}};
}

inline bool SubgoalSpace::IsIn(Layer layer, Cell cell) const {
  return !footing().tiling().Holds(cell) ||
         BitAt((TileAt(cell).*layer)[0][InTile(cell.y)], InTile(cell.x));
}

[[gnu::always_inline]] inline bool SubgoalSpace::Step(Cell& cell, const ScanTile*& tile,
                                                      Cell direction) const {
  const Cell next = cell + direction;
  if (TileOf((cell.x ^ next.x) | (cell.y ^ next.y)) == 0) {
    const TileBits& walls = tile->walls[0];
    const uint64_t ahead = walls[InTile(next.y)];
    if (BitAt((ahead | walls[InTile(cell.y)]) >> InTile(next.x) | ahead >> InTile(cell.x), 0))
      return false;
  } else {
    if (IsIn(&ScanTile::walls, next) || IsIn(&ScanTile::walls, {next.x, cell.y}) ||
        IsIn(&ScanTile::walls, {cell.x, next.y})) {
      return false;
    }
    tile = &TileAt(next);
  }
  cell = next;
  return true;
}

[[gnu::always_inline]] inline int SubgoalSpace::Scan(Layer layer, const ScanTile& tile, Cell from,
                                                     Cell direction, int limit) const {
  const bool vertical = direction.x == 0;
  const bool forwards = direction.x + direction.y > 0;
  const auto word_of = [&](const ScanTile& holder) {
    return (holder.*layer)[vertical ? 1 : 0][InTile(vertical ? from.x : from.y)];
  };
  const int bit = InTile(vertical ? from.y : from.x);
  uint64_t ahead =
      forwards ? word_of(tile) >> bit >> 1 : word_of(tile) << (kTileSide - 1 - bit) << 1;
  int steps = 1;
  for (int next = forwards ? kTileSide - bit : bit + 1; ahead == 0; next += kTileSide) {
    steps = next;
    if (steps > limit || !footing().tiling().Holds(from + direction * steps)) return steps;
    ahead = word_of(TileAt(from + direction * steps));
  }
  return steps + (forwards ? std::countr_zero(ahead) : std::countl_zero(ahead));
}

inline double SubgoalSpace::StepCost(Cell direction) const {
  const double straight = least_cost() * frame().cell_size;
  return direction.x != 0 && direction.y != 0 ? straight * std::numbers::sqrt2 : straight;
}

void SubgoalSpace::AppendNodes(int tile, const CellBox& part, std::vector<NodeId>& nodes) const {
  const ScanTile& bits = TileAt(footing().tiling().FirstCell(tile));
  ForEachMarked(
      part, [&](int row) { return bits.stops[0][row] & ~bits.walls[0][row]; },
      [&](Cell cell) { nodes.push_back(NodeOf(cell)); });
}

Box SubgoalSpace::Attach(const Spot& spot, Direction /*direction*/, std::vector<Hop>& hops) const {
  const Cell cell = CellOf(spot.at);
  if (!IsIn(&ScanTile::stops, cell)) return Look(cell, {}, hops);
  hops.push_back({NodeOf(cell), 0});
  return {spot.point, spot.point};
}

Box SubgoalSpace::Expand(NodeId node, const Point* came_from, Direction /*direction*/,
                         std::vector<Hop>& hops) const {
  const Cell cell = CellOf(node);
  return Look(cell, came_from != nullptr ? cell - CellAt(frame().ToCells(*came_from)) : Cell{},
              hops);
}

// Finds the hops from one cell. Directions are template arguments so that each scan compiles to a
// few instructions.
class SubgoalSpace::HopScan {
 public:
  HopScan(const SubgoalSpace& space, Cell from, std::vector<Hop>& hops)
      : space_(space), from_(from), tile_(space.TileAt(from)), hops_(hops), seen_{from, from} {}

  const CellBox& seen() const { return seen_; }

  // Returns how many steps are free of walls and subgoals.
  template <int kX, int kY>
  int Straight() {
    return Branch<kX, kY>(tile_, from_, 0, SHRT_MAX);
  }

  // Each scan off the spine stops short of the one before: what lies beyond is behind a subgoal.
  template <int kX, int kY>
  void Quadrant(int wide, int deep) {
    if (space_.four_way()) {
      for (int taken = 1; taken <= deep && wide > 0; ++taken) {
        const Cell cell = from_ + Cell{0, kY * taken};
        wide = Branch<kX, 0>(space_.TileAt(cell), cell, taken * space_.StepCost({0, 1}), wide);
      }
      return;
    }
    Cell cell = from_;
    const ScanTile* tile = &tile_;
    const double step = space_.StepCost({kX, kY});
    for (double cost = step; space_.Step(cell, tile, {kX, kY}); cost += step) {
      if (BitAt(tile->stops[0][InTile(cell.y)], InTile(cell.x))) {
        Add(cell, cost);
        break;
      }
      if (wide > 0) wide = Branch<kX, 0>(*tile, cell, cost, wide);
      if (deep > 0) deep = Branch<0, kY>(*tile, cell, cost, deep);
    }
    seen_.Include(cell);
  }

 private:
  // Filled in place: a copy would wait for the stores of its parts.
  void Add(Cell cell, double cost) {
    Hop& hop = hops_.emplace_back();
    hop.node = NodeOf(cell);
    hop.cost = cost;
  }

  template <int kX, int kY>
  [[gnu::always_inline]] int Branch(const ScanTile& tile, Cell cell, double cost, int limit) {
    constexpr Cell kWay = {kX, kY};
    const int steps = space_.Scan(&ScanTile::stops, tile, cell, kWay, limit);
    const Cell stop = cell + kWay * std::min(steps, limit);
    // The spine covers the other three sides.
    if constexpr (kX > 0) seen_.high.x = std::max(seen_.high.x, stop.x);
    if constexpr (kX < 0) seen_.low.x = std::min(seen_.low.x, stop.x);
    if constexpr (kY > 0) seen_.high.y = std::max(seen_.high.y, stop.y);
    if constexpr (kY < 0) seen_.low.y = std::min(seen_.low.y, stop.y);
    if (steps > limit) return limit;
    if (!space_.IsIn(&ScanTile::walls, stop)) Add(stop, cost + steps * space_.StepCost(kWay));
    return steps - 1;
  }

  const SubgoalSpace& space_;
  Cell from_;
  const ScanTile& tile_;
  std::vector<Hop>& hops_;
  CellBox seen_;
};

// A hop's steps can be taken in any order, so one that undoes a step of the last is never cheapest.
Box SubgoalSpace::Look(Cell from, Cell arrival, std::vector<Hop>& hops) const {
  HopScan scan(*this, from, hops);
  const int left = arrival.x <= 0 ? scan.Straight<-1, 0>() : -1;
  const int right = arrival.x >= 0 ? scan.Straight<1, 0>() : -1;
  const int up = arrival.y <= 0 ? scan.Straight<0, -1>() : -1;
  const int down = arrival.y >= 0 ? scan.Straight<0, 1>() : -1;
  if (left >= 0 && up >= 0) scan.Quadrant<-1, -1>(left, up);
  if (right >= 0 && up >= 0) scan.Quadrant<1, -1>(right, up);
  if (left >= 0 && down >= 0) scan.Quadrant<-1, 1>(left, down);
  if (right >= 0 && down >= 0) scan.Quadrant<1, 1>(right, down);
  return {frame().CentreOf(scan.seen().low), frame().CentreOf(scan.seen().high)};
}

inline SubgoalSpace::Leg SubgoalSpace::LegOf(Cell offset) {
  return {DirectionOf(offset), std::max(std::abs(offset.x), std::abs(offset.y))};
}

inline std::array<SubgoalSpace::Leg, 2> SubgoalSpace::LegsOf(Cell from, Cell to) const {
  const Cell first = FirstLegOf(to - from, four_way());
  return {LegOf(first), LegOf(to - from - first)};
}

inline int SubgoalSpace::StepsAlong(Cell from, Leg leg) const {
  if (leg.count == 0) return 0;
  const ScanTile* tile = &TileAt(from);
  if (leg.direction.x == 0 || leg.direction.y == 0) {
    return std::min(Scan(&ScanTile::walls, *tile, from, leg.direction, leg.count) - 1, leg.count);
  }
  int taken = 0;
  while (taken < leg.count && Step(from, tile, leg.direction)) ++taken;
  return taken;
}

double SubgoalSpace::HopCost(const Spot& from, const Spot& to) const {
  Cell cell = CellOf(from.at);
  const Cell elbow = cell + FirstLegOf(CellOf(to.at) - cell, four_way());
  if (HitsWallInPassing(from.at, CentreSpot(elbow).at) ||
      HitsWallInPassing(CentreSpot(elbow).at, to.at)) {
    return kInfinity;
  }
  for (const Leg leg : LegsOf(cell, CellOf(to.at))) {
    if (StepsAlong(cell, leg) < leg.count) return kInfinity;
    cell = cell + leg.direction * leg.count;
  }
  return ClearHopCost(from, to);
}

double SubgoalSpace::ClearHopCost(const Spot& from, const Spot& to) const {
  return Estimate(from.point, to.point);
}

Point SubgoalSpace::Obstruction(const Spot& from, const Spot& to) const {
  Cell cell = CellOf(from.at);
  for (const Leg leg : LegsOf(cell, CellOf(to.at))) {
    const int taken = StepsAlong(cell, leg);
    cell = cell + leg.direction * taken;
    if (taken < leg.count) break;
  }
  return frame().CentreOf(cell);
}

std::optional<size_t> SubgoalSpace::FindTie(const Spot& start, std::vector<NodeId>& nodes,
                                            const Spot& goal, size_t hop) const {
  return FindStepTie(footing(), four_way(), CellOf(start.at), nodes, CellOf(goal.at), hop);
}

Bearing SubgoalSpace::BearingOf(NodeId node, Point towards) const {
  return BearingOfHop(CellAt(frame().ToCells(towards)) - CellOf(node));
}

Bearings SubgoalSpace::BearingsAfter(NodeId node, Point from, bool undisturbed) const {
  const Cell cell = CellOf(node);
  const Cell hop = cell - CellAt(frame().ToCells(from));
  if (hop == Cell{}) return kAllBearings;
  // Four-way steps can be put in any order, so none may undo one of the last hop's.
  if (four_way()) return undisturbed ? BearingsNotAgainst(hop) : kAllBearings;
  // Of any other hop, only the way that it is walked is known to be free.
  const Cell first = FirstLegOf(hop, /*four_way=*/false);
  return BearingsAfterSector(SectorOf(undisturbed || first == hop ? hop : hop - first),
                             [&](Cell beside) { return !footing().IsFree(cell + beside); });
}

std::unique_ptr<PatchCutter> SubgoalSpace::CutPatches(std::span<const Guest> guests,
                                                      Budget& /*budget*/) const {
  return CutStepPatches(*this, guests);
}

void SubgoalSpace::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                        DrawStyle style, double cost_before, Polyline& line) const {
  const std::span<const int32_t> turns =
      TurnsOf(CellOf(start.at), nodes, CellOf(goal.at), four_way(), style.undisturbed);
  if (style.every_cell) {
    StepPen pen(frame(), CellOf(start.at), cost_before, /*every_cell=*/true, line);
    for (const int32_t turn : turns) {
      const auto [direction, count] = LegOf(CellOf(turn) - pen.cell());
      pen.Step(direction, count, StepCost(direction));
    }
    return;
  }
  const size_t first = line.points.size();
  line.Resize(first + turns.size());
  DrawTurns(turns, frame(), {StepCost({1, 0}), StepCost({1, 1})}, cost_before, &line.points[first],
            &line.costs[first]);
}

}  // namespace wend
