#include "worlds/grid/terrain_space.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "worlds/grid/step_pen.h"

namespace wend {

void TerrainSpace::AppendNodes(int tile, const CellBox& part, std::vector<NodeId>& nodes) const {
  const TileBits& free = footing().Tile(tile);
  ForEachMarked(
      part, [&](int row) { return free[row]; }, [&](Cell cell) { nodes.push_back(NodeOf(cell)); });
}

Box TerrainSpace::Attach(const Spot& spot, Direction /*direction*/, std::vector<Hop>& hops) const {
  const Cell cell = CellOf(spot.at);
  hops.push_back({NodeOf(cell), LineCost(spot.point, frame().CentreOf(cell))});
  return {};
}

Box TerrainSpace::Expand(NodeId node, const Point* /*came_from*/, Direction direction,
                         std::vector<Hop>& hops) const {
  const Cell cell = CellOf(node);
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx == 0 && dy == 0) continue;
      double cost = StepCost(cell, {dx, dy});
      if (cost < kInfinity && direction == Direction::kIn && directed()) {
        cost = OpenStepCost(cell + Cell{dx, dy}, {-dx, -dy});
      }
      if (cost < kInfinity) hops.push_back({NodeOf(cell + Cell{dx, dy}), cost});
    }
  }
  const Point centre = frame().CentreOf(cell);
  return Box{centre, centre}.Grown(frame().cell_size / 2 + tolerance());
}

double TerrainSpace::HopCost(const Spot& from, const Spot& to) const {
  const Cell cell = CellOf(from.at);
  const Cell step = CellOf(to.at) - cell;
  if (step == Cell{}) return IsClear(from.at, to.at) ? LineCost(from.point, to.point) : kInfinity;
  const bool centred = from.at == CentreSpot(cell).at && to.at == CentreSpot(cell + step).at;
  return centred && std::max(std::abs(step.x), std::abs(step.y)) == 1 ? StepCost(cell, step)
                                                                      : kInfinity;
}

double TerrainSpace::StepCost(Cell from, Cell direction) const {
  const bool diagonal = direction.x != 0 && direction.y != 0;
  if (!footing().IsFree(from + direction) ||
      (diagonal && (four_way() || !footing().IsFree(from + Cell{direction.x, 0}) ||
                    !footing().IsFree(from + Cell{0, direction.y})))) {
    return kInfinity;
  }
  return OpenStepCost(from, direction);
}

// LineCost from one centre to the next. A body of odd span stands on a cell's centre, and one of
// even span on a corner, from which it walks along a border or across one cell.
double TerrainSpace::OpenStepCost(Cell from, Cell direction) const {
  const bool diagonal = direction.x != 0 && direction.y != 0;
  const double length = frame().cell_size * (diagonal ? rules().diagonal : 1);
  const Cell middle = from + Cell{1, 1} * (footing().span() / 2);
  if (footing().span() % 2 == 1) {
    return length * rules().Blend(GroundCost(middle), GroundCost(middle + direction));
  }
  const Cell one = middle + Cell{std::min(direction.x, 0), std::min(direction.y, 0)};
  const Cell other = middle + Cell{direction.x > 0 ? 0 : -1, direction.y > 0 ? 0 : -1};
  return length * std::min(GroundCost(one), GroundCost(other));
}

double TerrainSpace::RunCost(Point from, Point to) const {
  const Cell last = CellAt(frame().ToCells(to));
  double total = 0;
  for (Cell cell = CellAt(frame().ToCells(from)); cell != last;) {
    const Cell step = {Sign(last.x - cell.x), Sign(last.y - cell.y)};
    total += OpenStepCost(cell, step);
    cell = cell + step;
  }
  return total;
}

// Walks the line from border to border (Amanatides and Woo, 1987).
double TerrainSpace::LineCost(Point from, Point to) const {
  if (rules() != StepRules()) return RunCost(from, to);
  const GridFrame& ground = footing().world().frame();
  const Point start = ground.ToCells(from);
  const Point step = ground.ToCells(to) - start;
  // Along a border the cheaper side counts.
  const auto on_border = [](double at, double change) {
    return std::max(std::abs(at - std::round(at)), std::abs(at + change - std::round(at))) < kTouch;
  };
  const Cell beside = {on_border(start.x, step.x) ? -1 : 0, on_border(start.y, step.y) ? -1 : 0};
  Cell cell = CellAt(start - Point{beside.x * .5, beside.y * .5});
  const auto first_border = [](double at, double change, int index, int skip) {
    return change == 0 || skip != 0 ? kInfinity : (index + (change > 0 ? 1 : 0) - at) / change;
  };
  double next_x = first_border(start.x, step.x, cell.x, beside.x);
  double next_y = first_border(start.y, step.y, cell.y, beside.y);
  const Point between = {std::abs(1 / step.x), std::abs(1 / step.y)};
  double total = 0;
  for (double done = 0; done < 1;) {
    const double until = std::min({next_x, next_y, 1.});
    double cost = GroundCost(cell);
    if (beside != Cell{}) cost = std::min(cost, GroundCost(cell + beside));
    total += (until - done) * (cost < kInfinity ? cost : least_cost());  // A wall is only touched.
    done = until;
    if (next_x < next_y) {
      next_x += between.x;
      cell.x += step.x > 0 ? 1 : -1;
    } else {
      next_y += between.y;
      cell.y += step.y > 0 ? 1 : -1;
    }
  }
  return total * Distance(from, to);
}

void TerrainSpace::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                        DrawStyle style, double cost_before, Polyline& line) const {
  if (steps()) {
    StepPen pen(frame(), CellOf(start.at), cost_before, style.every_cell, line);
    for (size_t i = 0; i <= nodes.size(); ++i) {
      const Cell step = (i < nodes.size() ? CellOf(nodes[i]) : CellOf(goal.at)) - pen.cell();
      if (step != Cell{}) pen.Step(step, 1, StepCost(pen.cell(), step));
    }
    return;
  }
  std::vector<Spot> turns = {start};
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Cell cell = CellOf(nodes[i]);
    const bool inner = i > 0 && i + 1 < nodes.size();
    if (!inner || cell - CellOf(nodes[i - 1]) != CellOf(nodes[i + 1]) - cell) {
      turns.push_back(CentreSpot(cell));
    }
  }
  turns.push_back(goal);
  DrawStraightened(turns, cost_before, line);
}

// From each spot kept, takes the farthest short cut that is clear and no dearer. Reaching twice as
// far each time and then halving back keeps the work near the path's length.
void TerrainSpace::DrawStraightened(std::span<const Spot> spots, double cost_before,
                                    Polyline& line) const {
  std::vector<double> walked = {0};
  for (size_t i = 1; i < spots.size(); ++i) {
    walked.push_back(walked.back() + LineCost(spots[i - 1].point, spots[i].point));
  }
  const size_t first = line.points.size();
  line.Append(spots.front().point, cost_before);
  for (size_t from = 0; from + 1 < spots.size();) {
    size_t best = from + 1;
    double best_cost = walked[best] - walked[from];
    const auto cuts_to = [&](size_t to) {
      if (!IsClear(spots[from].at, spots[to].at)) return false;
      const double cost = LineCost(spots[from].point, spots[to].point);
      if (cost > (best_cost + walked[to] - walked[best]) * (1 + 1e-9)) return false;
      best = to;
      best_cost = cost;
      return true;
    };
    size_t stride = 1;
    while (best + 1 < spots.size() && cuts_to(std::min(best + stride, spots.size() - 1)))
      stride *= 2;
    for (stride /= 2; stride > 0; stride /= 2) {
      if (best + stride < spots.size()) cuts_to(best + stride);
    }
    line.Extend(first, spots[best].point, line.costs.back() + best_cost,
                kTouch * frame().cell_size / 10);
    from = best;
  }
}

}  // namespace wend
