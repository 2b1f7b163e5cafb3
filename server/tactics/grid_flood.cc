#include "tactics/grid_flood.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "worlds/grid/step_bearings.h"

namespace wend {
namespace {

constexpr int Opposite(int way) { return way ^ 4; }

// Sums in another order differ in their last bits, which is no improvement.
constexpr double kNoGain = 1 + 1e-12;

double CheapestStep(const GridSpace& space) {
  const Footing& footing = space.footing();
  return footing.frame().cell_size * footing.world().CostRange(footing.costs()).first;
}

// Holds the spots of the block's cells.
Box SpotsOf(const GridSpace& space, const CellBox& block) {
  const GridFrame& frame = space.footing().frame();
  return Box{frame.CentreOf(block.low), frame.CentreOf(block.high)}.Grown(space.tolerance());
}

// Holds every cell within `budget` of an origin, or of the far end of a link that starts in it.
CellBox BlockWithin(const Network& network, const GridSpace& space, std::span<const Spot> origins,
                    Direction direction, double budget) {
  const int steps = CellIndex(budget / CheapestStep(space));
  CellBox block;
  const auto include = [&](const Spot& spot) {
    block.Include(CellOf(spot.at) - Cell{steps, steps});
    block.Include(CellOf(spot.at) + Cell{steps, steps});
  };
  for (const Spot& origin : origins) include(origin);
  for (CellBox tried; tried.low != block.low || tried.high != block.high;) {
    tried = block;
    network.ports().ForEachIn(SpotsOf(space, block), [&](const Port& port) {
      if (port.Leads(direction) && port.cost <= budget) include(*network.SpotOf(port.twin()));
    });
  }
  return space.footing().tiling().Clip(block);
}

// Holds every cell on a way from an origin to the focus within its budget. Along each axis, such a
// way strays from the middle of the two by half its steps at most.
CellBox BlockTowardsFocus(const GridSpace& space, std::span<const Spot> origins,
                          const FloodLimit& limit) {
  const GridFrame& frame = space.footing().frame();
  const double steps = limit.budget_to_focus / CheapestStep(space);
  CellBox block;
  for (const Spot& origin : origins) {
    if (space.Estimate(origin.point, limit.focus) > limit.budget_to_focus) continue;
    const Cell middle = CellAt(frame.ToCells(Lerp(origin.point, limit.focus, 0.5)));
    block.Include(CellBox{middle, middle}.Grown(steps / 2 + 2));
  }
  return block;
}

}  // namespace

absl::StatusOr<std::unique_ptr<GridFlood>> GridFlood::Create(const Network& network,
                                                             std::span<const Spot> origins,
                                                             Direction direction,
                                                             const FloodLimit& limit, Job& job) {
  const auto& space = dynamic_cast<const GridSpace&>(network.space());
  const CellBox block = BlockWithin(network, space, origins, direction, limit.budget)
                            .Intersection(BlockTowardsFocus(space, origins, limit));
  const Cell size = block.high - block.low + Cell{1, 1};
  if (int64_t{size.x} * size.y > kMostFloodCells) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the search could cover more than ", kMostFloodCells, " cells: give a smaller budget"));
  }
  std::unique_ptr<GridFlood> flood(new GridFlood(network, block, direction, limit.budget));
  CellQueue queue(CheapestStep(space));
  for (const Spot& origin : origins) {
    if (!flood->Holds(CellOf(origin.at))) continue;
    const uint32_t index = flood->IndexOf(CellOf(origin.at));
    flood->costs_[index] = 0;
    flood->back_[index] = CellField::kArrived;
    queue.Push(index, 0);
  }
  flood->Spread(queue, job);
  return flood;
}

template <typename Visit>
void GridFlood::ForEachFreeRun(const Visit& visit) const {
  for (int y = block_.low.y; y <= block_.high.y; ++y) {
    for (int column = TileOf(block_.low.x); column <= TileOf(block_.high.x); ++column) {
      const uint64_t free =
          space_.footing().Word(column, y) & BitsOf({block_.low.x, block_.high.x}, column);
      ForEachRun(free, [&](Run run) {
        visit(Cell{column * kTileSide + run.first, y}, run.last - run.first + 1);
      });
    }
  }
}

GridFlood::GridFlood(const Network& network, const CellBox& block, Direction direction,
                     double budget)
    : network_(network),
      space_(dynamic_cast<const GridSpace&>(network.space())),
      block_(block),
      direction_(direction),
      stride_(block.high.x - block.low.x + 3),
      beyond_(std::nextafter(budget * kNoGain, kInfinity)),
      costs_(size_t{stride_} * (block.high.y - block.low.y + 3), -1),
      back_(costs_.size(), CellField::kUnreached),
      has_port_(network.ports().empty() ? 0 : costs_.size()) {
  ForEachFreeRun(
      [&](Cell first, int count) { std::fill_n(&costs_[IndexOf(first)], count, beyond_); });
  network.ports().ForEachIn(SpotsOf(space_, block), [this](const Port& port) {
    if (Holds(CellOf(port.spot.at))) has_port_[IndexOf(CellOf(port.spot.at))] = true;
  });
}

template <typename StepCost>
void GridFlood::Spread(CellQueue& queue, Job& job, const StepCost& step_cost) {
  double* const costs = costs_.data();
  uint8_t* const back = back_.data();
  const double beyond = beyond_;
  const uint32_t stride = stride_;
  const bool diagonals = !network_.body().four_way;
  for (std::vector<uint32_t> cells; queue.Take(cells) && job.Continue();) {
    const int64_t current = queue.current();
    for (const uint32_t from : cells) {
      const double here = costs[from];
      if (queue.BucketOf(here) != current) continue;  // It was improved, and has had its turn.
      const auto step = [&](int way) {
        const uint32_t to = from + kHeadings[way].x + kHeadings[way].y * stride;
        const double cost = here + step_cost(from, to, way);
        const double old = costs[to];
        if (cost * kNoGain < old) {
          costs[to] = cost;
          back[to] = Opposite(way);
          const int64_t bucket = queue.BucketOf(cost);
          if (old == beyond || bucket == current || bucket != queue.BucketOf(old))
            queue.Push(to, bucket);
        }
        return old >= 0;
      };
      const std::array free = {step(0), step(2), step(4), step(6)};
#pragma GCC unroll 4
      for (int side = 0; side < 4; ++side) {
        if (diagonals && free[side] && free[(side + 1) % 4]) step(2 * side + 1);
      }
      if (!has_port_.empty() && has_port_[from]) TakeLinks(from, queue);
      highest_ = std::max(highest_, here);
    }
  }
}

void GridFlood::Spread(CellQueue& queue, Job& job) {
  const Footing& footing = space_.footing();
  const GridWorld& world = footing.world();
  const StepRules rules = world.step_rules();
  const std::array lengths = {footing.frame().cell_size,
                              footing.frame().cell_size * rules.diagonal};
  const bool out = direction_ == Direction::kOut;
  if (const auto [least, most] = world.CostRange(footing.costs()); least == most) {
    const std::array prices = {least * lengths[0], least * lengths[1]};
    return Spread(queue, job, [prices](uint32_t, uint32_t, int way) { return prices[way % 2]; });
  }
  if (footing.span() % 2 == 0) {
    return Spread(queue, job, [&](uint32_t from, uint32_t to, int) {
      return costs_[to] < 0
                 ? kInfinity
                 : space_.HopCost(ReachedAt(out ? from : to).spot, ReachedAt(out ? to : from).spot);
    });
  }
  // A body of odd span pays for the cell at its middle.
  std::vector<AreaId> areas(costs_.size(), kWall);
  const Cell middle = Cell{1, 1} * (footing.span() / 2);
  ForEachFreeRun([&](Cell first, int count) {
    for (int i = 0; i < count; ++i)
      areas[IndexOf(first) + i] = world.AreaAt(first + middle + Cell{i, 0});
  });
  Spread(queue, job, [&, &rates = footing.costs()](uint32_t from, uint32_t to, int way) {
    return lengths[way % 2] *
           rules.Blend(rates[areas[out ? from : to]], rates[areas[out ? to : from]]);
  });
}

void GridFlood::TakeLinks(uint32_t index, CellQueue& queue) {
  const Point centre = space_.footing().frame().CentreOf(CellAtIndex(index));
  network_.ports().ForEachIn(Box{centre, centre}.Grown(space_.tolerance()), [&](const Port& port) {
    const Port* landing = network_.ports().Find(port.twin());
    if (!port.Leads(direction_) || !Holds(CellOf(landing->spot.at))) return;
    const uint32_t to = IndexOf(CellOf(landing->spot.at));
    const double cost = costs_[index] + port.cost;
    if (cost * kNoGain >= costs_[to]) return;
    costs_[to] = cost;
    back_[to] = CellField::kByLink;
    landings_[to] = landing;
    queue.Push(to, queue.BucketOf(cost));
  });
}

ReachedSpot GridFlood::ReachedAt(uint32_t index) const {
  const Cell cell = CellAtIndex(index);
  return {{space_.footing().frame().CentreOf(cell), LatticeOf(cell, kLatticePerCell / 2)},
          costs_[index]};
}

double GridFlood::CostAt(const Spot& spot) const {
  const Cell cell = CellOf(spot.at);
  return Holds(cell) && IsReached(IndexOf(cell)) ? costs_[IndexOf(cell)] : kInfinity;
}

void GridFlood::ForEachReached(double least,
                               absl::FunctionRef<void(const ReachedSpot&)> visit) const {
  for (uint32_t index = 0; index < costs_.size(); ++index) {
    if (costs_[index] >= least && IsReached(index)) visit(ReachedAt(index));
  }
}

std::vector<NodeId> GridFlood::NodesBack(const Spot& spot) const {
  std::vector<NodeId> nodes;
  for (Cell cell = CellOf(spot.at); back_[IndexOf(cell)] != CellField::kArrived;) {
    if (const uint8_t way = back_[IndexOf(cell)]; way != CellField::kByLink) {
      nodes.push_back(NodeOf(cell));
      cell = cell + kHeadings[way];
    } else {
      const Port& landing = *landings_.at(IndexOf(cell));
      nodes.insert(nodes.end(), {landing.node, landing.twin()});
      cell = CellOf(network_.SpotOf(landing.twin())->at);
    }
  }
  return nodes;
}

CellField GridFlood::Field() const {
  const GridFrame& frame = space_.footing().frame();
  const Cell size = block_.high - block_.low + Cell{1, 1};
  CellField field = {frame.CentreOf(block_.low), frame.cell_size, size.x, size.y};
  field.costs.resize(static_cast<size_t>(size.x) * size.y);
  field.directions.reserve(field.costs.size());
  float* written = field.costs.data();
  for (int y = block_.low.y; y <= block_.high.y; ++y) {
    const uint32_t first = IndexOf({block_.low.x, y});
    field.directions.append(reinterpret_cast<const char*>(&back_[first]), size.x);
    for (uint32_t index = first; index < first + size.x; ++index) {
      const auto cost = static_cast<float>(costs_[index]);
      *written++ = IsReached(index) ? cost : kFloatInfinity;
    }
  }
  return field;
}

void GridFlood::ForEachJump(
    absl::FunctionRef<void(const ReachedSpot&, Point other_end)> visit) const {
  network_.ports().ForEachIn(SpotsOf(space_, block_), [&](const Port& port) {
    const Cell cell = CellOf(port.spot.at);
    if (Holds(cell) && back_[IndexOf(cell)] == CellField::kByLink &&
        landings_.at(IndexOf(cell)) == &port) {
      visit(ReachedAt(IndexOf(cell)), network_.PointOf(port.twin()));
    }
  });
}

}  // namespace wend
