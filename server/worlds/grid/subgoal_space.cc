#include "worlds/grid/subgoal_space.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>
#include <numbers>
#include <utility>

#include "worlds/grid/step_patches.h"
#include "worlds/grid/step_pen.h"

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

inline bool SubgoalSpace::CanStep(Cell from, Cell direction) const {
  return !IsIn(&ScanTile::walls, from + direction) &&
         !IsIn(&ScanTile::walls, from + Cell{direction.x, 0}) &&
         !IsIn(&ScanTile::walls, from + Cell{0, direction.y});
}

inline int SubgoalSpace::Scan(Layer layer, Cell from, Cell direction, int limit) const {
  const bool vertical = direction.x == 0;
  const bool forwards = direction.x + direction.y > 0;
  int steps = 1;
  for (Cell cell = from + direction; steps <= limit && footing().tiling().Holds(cell);
       cell = from + direction * steps) {
    const uint64_t word =
        (TileAt(cell).*layer)[vertical ? 1 : 0][InTile(vertical ? cell.x : cell.y)];
    const int bit = InTile(vertical ? cell.y : cell.x);
    const uint64_t ahead = forwards ? word >> bit : word << (kTileSide - 1 - bit);
    if (ahead != 0) return steps + (forwards ? std::countr_zero(ahead) : std::countl_zero(ahead));
    steps += forwards ? kTileSide - bit : bit + 1;
  }
  return steps;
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

// A hop's steps can be taken in any order, so one that undoes a step of the last is never cheapest.
// Each scan off the spine stops short of the one before: what lies beyond is behind a subgoal.
Box SubgoalSpace::Look(Cell from, Cell arrival, std::vector<Hop>& hops) const {
  CellBox seen = {from, from};
  const auto allowed = [&](Cell way) { return way.x * arrival.x >= 0 && way.y * arrival.y >= 0; };
  const auto scan = [&](Cell cell, double cost, Cell way, int limit) {
    const int steps = Scan(&ScanTile::stops, cell, way, limit);
    const Cell stop = cell + way * std::min(steps, limit);
    if (steps <= limit && !IsIn(&ScanTile::walls, stop)) {
      hops.push_back({NodeOf(stop), cost + steps * StepCost(way)});
    }
    seen.Include(stop);
    return std::min(limit, steps - 1);
  };
  const auto reach = [&](Cell way) { return allowed(way) ? scan(from, 0, way, SHRT_MAX) : 0; };
  const std::array across = {reach({-1, 0}), reach({1, 0})};
  const std::array down = {reach({0, -1}), reach({0, 1})};

  for (const Cell way : kDiagonals) {
    if (!allowed(way)) continue;
    int wide = across[way.x > 0 ? 1 : 0];
    int deep = down[way.y > 0 ? 1 : 0];
    if (four_way()) {
      for (int taken = 1; taken <= deep && wide > 0; ++taken) {
        wide = scan(from + Cell{0, way.y * taken}, taken * StepCost({0, 1}), {way.x, 0}, wide);
      }
      continue;
    }
    double cost = 0;
    for (Cell cell = from; CanStep(cell, way);) {
      cell = cell + way;
      cost += StepCost(way);
      seen.Include(cell);
      if (IsIn(&ScanTile::stops, cell)) {
        hops.push_back({NodeOf(cell), cost});
        break;
      }
      if (wide > 0) wide = scan(cell, cost, {way.x, 0}, wide);
      if (deep > 0) deep = scan(cell, cost, {0, way.y}, deep);
    }
  }
  return {frame().CentreOf(seen.low), frame().CentreOf(seen.high)};
}

inline std::array<SubgoalSpace::Leg, 2> SubgoalSpace::LegsOf(Cell from, Cell to) const {
  const Cell offset = to - from;
  const Leg spine = four_way() ? Leg{{0, Sign(offset.y)}, std::abs(offset.y)}
                               : Leg{{Sign(offset.x), Sign(offset.y)},
                                     std::min(std::abs(offset.x), std::abs(offset.y))};
  const Cell rest = offset - spine.direction * spine.count;
  const Leg straight = {{Sign(rest.x), Sign(rest.y)}, std::abs(rest.x + rest.y)};
  return offset.y > 0 ? std::array{spine, straight} : std::array{straight, spine};
}

inline int SubgoalSpace::StepsAlong(Cell from, Leg leg) const {
  if (leg.direction.x == 0 || leg.direction.y == 0) {
    return std::min(Scan(&ScanTile::walls, from, leg.direction, leg.count) - 1, leg.count);
  }
  int taken = 0;
  while (taken < leg.count && CanStep(from + leg.direction * taken, leg.direction)) ++taken;
  return taken;
}

double SubgoalSpace::HopCost(const Spot& from, const Spot& to) const {
  Cell cell = CellOf(from.at);
  double cost = 0;
  for (const Leg leg : LegsOf(cell, CellOf(to.at))) {
    if (StepsAlong(cell, leg) < leg.count) return kInfinity;
    cell = cell + leg.direction * leg.count;
    cost += leg.count * StepCost(leg.direction);
  }
  return cost;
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

std::unique_ptr<PatchCutter> SubgoalSpace::CutPatches(std::span<const Guest> guests,
                                                      Budget& /*budget*/) const {
  return CutStepPatches(*this, guests);
}

void SubgoalSpace::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                        DrawStyle style, double cost_before, Polyline& line) const {
  StepPen pen(frame(), CellOf(start.at), cost_before, style.every_cell, line);
  for (size_t i = 0; i <= nodes.size(); ++i) {
    const Cell next = i < nodes.size() ? CellOf(nodes[i]) : CellOf(goal.at);
    for (const auto [direction, count] : LegsOf(pen.cell(), next)) {
      pen.Step(direction, count, StepCost(direction));
    }
  }
}

}  // namespace wend
