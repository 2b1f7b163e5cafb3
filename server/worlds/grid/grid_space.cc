#include "worlds/grid/grid_space.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "worlds/grid/raster.h"
#include "worlds/grid/slide.h"

namespace wend {
namespace {

// Points come as floats, which far from zero are coarser than the usual tolerance.
double TouchOn(const GridWorld& world) {
  const Box box = world.bounds();
  const double farthest = std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
  const double rounding = farthest * std::numeric_limits<float>::epsilon() / 2;
  return std::clamp(rounding / world.frame().cell_size, kTouch, 10 * kTouch);
}

// Calls visit(index) from `first` outwards each way within [0, count), until it returns false.
template <typename Visit>
void Outwards(int first, int count, const Visit& visit) {
  first = std::clamp(first, 0, count - 1);
  bool up = true;
  bool down = true;
  for (int away = 0; up || down; ++away) {
    up = up && first + away < count && visit(first + away);
    down = down && first - away > 0 && visit(first - away - 1);
  }
}

// How far `value` lies outside [low, high].
double Outside(double value, double low, double high) {
  return std::max({low - value, value - high, 0.});
}

}  // namespace

GridSpace::GridSpace(std::shared_ptr<const GridWorld> world, const Body& body,
                     const Space* previous)
    : footing_(std::move(world), body, MemberOf(previous, &GridSpace::footing_)),
      islands_(footing_, MemberOf(previous, &GridSpace::islands_)),
      steps_(body.kind == PathKind::kSteps),
      four_way_(body.four_way),
      lattice_margin_(std::clamp(static_cast<int>(std::lround(footing_.margin() * kLatticePerCell)),
                                 1, kLatticePerCell / 2 - 1)),
      least_cost_(footing_.world().CostRange(footing_.costs()).first),
      touch_(TouchOn(footing_.world())) {}

std::optional<Spot> GridSpace::Stand(Point point) const {
  if (!steps_) return StandAnywhere(point);
  // A point on the line between two cells is in the later one, whichever way it was rounded.
  const Point cells = frame().ToCells(point);
  for (const Cell cell : {CellAt(cells + Point{touch_, touch_}), CellAt(cells)}) {
    if (footing_.IsFree(cell)) return CentreSpot(cell);
  }
  return std::nullopt;
}

std::optional<Spot> GridSpace::StandAnywhere(Point point) const {
  const Point cells = frame().ToCells(point);
  const Tiling& tiling = footing_.tiling();
  if (Outside(cells.x, 0, tiling.width) + Outside(cells.y, 0, tiling.height) > 1) {
    return std::nullopt;
  }
  const Lattice at = NearestLattice(cells);
  if (FitsAt(at)) return Spot{{point.x, point.y}, at};

  // The body may only be touching: try the edge of the free part of the cell on each side.
  const int slack = static_cast<int>(touch_ * kLatticePerCell) + 2;
  const auto nudges = [&](int32_t value) {
    std::array<int32_t, 3> tries = {value, value, value};
    for (const int side : {1, 2}) {
      const int32_t start = (value + (side == 1 ? slack : -slack)) & -kLatticePerCell;
      const int32_t edge =
          std::clamp(value, start + lattice_margin_, start + kLatticePerCell - lattice_margin_);
      if (std::abs(edge - value) <= slack) tries[side] = edge;
    }
    return tries;
  };
  for (const int32_t y : nudges(at.y)) {
    for (const int32_t x : nudges(at.x)) {
      if (FitsAt({x, y})) return Spot{{point.x, point.y}, {x, y}};
    }
  }
  return std::nullopt;
}

std::vector<Spot> GridSpace::TwinsOf(const Spot& spot) const {
  if (steps_ || footing_.margin() > touch_) return {};
  const Lattice vertex = LatticeOf(CellOf(spot.at + LatticeOf({}, kLatticePerCell / 2)), 0);
  const Lattice offset = spot.at - vertex;
  if (Dot(InCells(offset), InCells(offset)) > 4 * touch_ * touch_) return {};
  const Lattice across = vertex - offset;
  if (!FitsAt(across) || IsClear(spot.at, across)) return {};
  return {Spot{spot.point, across}};
}

std::optional<Spot> GridSpace::Adopt(const Spot& spot) const {
  return FitsAt(spot.at) ? std::optional(spot) : std::nullopt;
}

bool GridSpace::FitsAt(Lattice at) const {
  const Cell low = CellOf(at - Lattice{lattice_margin_, lattice_margin_});
  const Cell high = CellOf(at + Lattice{lattice_margin_ - 1, lattice_margin_ - 1});
  return footing_.IsFree(low) &&
         (low == high || (footing_.IsFree(high) && footing_.IsFree({low.x, high.y}) &&
                          footing_.IsFree({high.x, low.y})));
}

// A piece is a run of free cells or, for smooth paths, the strip between two rows where both are.
template <typename Visit>
void GridSpace::ForEachPiece(int column, int y, const Visit& visit) const {
  const double margin = steps_ ? .5 : footing_.margin();
  const auto show = [&](uint64_t word, bool goes_on, double top, double bottom) {
    ForEachRun(word, [&](Run run) {
      const double right = run.last + 1 + (goes_on && run.last == kTileSide - 1 ? margin : -margin);
      const int x = column * kTileSide;
      visit(Box{{x + run.first + margin, top}, {x + right, bottom}},
            Run{x + run.first, x + run.last});
    });
  };
  const uint64_t word = footing_.Word(column, y);
  if (word == 0) return;
  const int beyond = (column + 1) * kTileSide;
  const bool goes_on = !steps_ && footing_.IsFree({beyond, y});
  show(word, goes_on, y + margin, y + 1 - margin);
  if (steps_ || margin == 0) return;
  show(word & footing_.Word(column, y + 1), goes_on && footing_.IsFree({beyond, y + 1}),
       y + 1 - margin, y + 1 + margin);
}

void GridSpace::Survey(Point point, double reach, Surveyor surveyor) const {
  const Point cells = frame().ToCells(point);
  const double size = frame().cell_size;
  const auto offer = [&](const Spot& spot) {
    const double distance = Distance(point, spot.point);
    if (distance <= reach) reach = surveyor(spot, distance);
  };
  const auto offer_nearest = [&](const Box& piece, Run run, int y) {
    if (steps_) {  // Two centres may be equally near.
      const int left = std::clamp(CellIndex(cells.x - .5), run.first, run.last);
      offer(CentreSpot({left, y}));
      if (left < run.last) offer(CentreSpot({left + 1, y}));
      return;
    }
    const Point nearest = piece.Nearest(cells);
    if (Distance(cells, nearest) * size > reach + tolerance()) return;
    // Draw the lattice point in by a unit or two, so that it is on this piece's side of a pinch.
    const auto inside = [&](double value, double low, double high) {
      const double middle = (low + high) / 2 * kLatticePerCell;
      const double half = std::max((high - low) / 2 * kLatticePerCell - 2, 0.);
      return static_cast<int32_t>(
          std::lround(std::clamp(value * kLatticePerCell, middle - half, middle + half)));
    };
    offer({frame().ToWorld(nearest),
           {inside(nearest.x, piece.min.x, piece.max.x),
            inside(nearest.y, piece.min.y, piece.max.y)}});
  };
  const Cell first = CellAt(cells);
  Outwards(first.y, footing_.tiling().height, [&](int y) {
    const double down = Outside(cells.y, y, y + 2);
    Outwards(TileOf(first.x), footing_.tiling().columns(), [&](int column) {
      const double across = Outside(cells.x, column * kTileSide, (column + 1) * kTileSide + 1);
      if (Length({across, down}) * size > reach) return false;
      ForEachPiece(column, y, [&](const Box& piece, Run run) { offer_nearest(piece, run, y); });
      return true;
    });
    return down * size <= reach;
  });
}

bool GridSpace::MaySnap(Point from, const Spot& to) const {
  const GridWorld& world = footing_.world();
  const Point start = world.frame().ToCells(from);
  const Point end = world.frame().ToCells(to.point);
  const auto is_among = [&](const auto& words) {
    return FreeCellTouched(words, start, touch_ / 2).has_value();
  };
  const auto allowed = [this](int column, int y) { return footing_.OpenWord(column, y); };
  if (is_among(allowed)) return Slide(allowed, start, end, 0, touch_).Stop() == kInfinity;
  const auto open = [&world](int column, int y) { return world.OpenWord(column, y); };
  return !is_among(open) || Slide(open, start, end, 0, touch_).Stop() == kInfinity;
}

Stride GridSpace::Walk(const Spot& from, Point towards) const {
  // Past the farthest that any grid reaches, a shorter line meets the same wall.
  const double far = 2. * kLongestGridSide * frame().cell_size;
  const double length = Distance(from.point, towards);
  const Point aim = length > far ? Lerp(from.point, towards, far / length) : towards;
  double stop = StopShare(InCells(from.at), frame().ToCells(aim), touch_);
  if ((1 - stop) * Distance(from.point, aim) <= 2 * tolerance()) stop = kInfinity;
  const Point point = stop == kInfinity ? aim : Lerp(from.point, aim, stop);
  std::optional<Spot> end = Stand(point);
  // Where walls touch at a corner, the point stands on both sides, and the body is on the near one.
  if (footing_.margin() <= touch_ && point != from.point) {
    const Point back =
        Lerp(point, from.point, std::min(8 * tolerance() / Distance(point, from.point), 1.));
    const std::optional<Spot> before = Stand(back);
    if (before && (!end || !IsClear(before->at, end->at)))
      end = {steps_ ? before->point : point, before->at};
  }
  if (!end) return {from};
  return {*end, stop == kInfinity, LineCost(from.point, point)};
}

double GridSpace::StopShare(Point from, Point to, double touch) const {
  return Slide(footing_, from, to, footing_.margin(), touch).Stop();
}

void GridSpace::Pieces(const Box& bounds, std::vector<Zone>& pieces) const {
  const Box wanted = {frame().ToCells(bounds.min), frame().ToCells(bounds.max)};
  const CellBox cells =
      footing_.tiling().Clip({CellAt(wanted.min) - Cell{1, 1}, CellAt(wanted.max) + Cell{1, 1}});
  for (int y = cells.low.y; y <= cells.high.y; ++y) {
    for (int column = TileOf(cells.low.x); column <= TileOf(cells.high.x); ++column) {
      ForEachPiece(column, y, [&](const Box& piece, Run) {
        if (!piece.Overlaps(wanted)) return;
        const Box near = wanted.Grown(1);
        Box part = piece;
        part.min.x = std::max(part.min.x, std::floor(near.min.x));
        part.max.x = std::min(part.max.x, std::ceil(near.max.x));
        pieces.push_back(Zone::Around({frame().ToWorld(part.min), frame().ToWorld(part.max)}));
      });
    }
  }
}

// For steps: the free cells with their centre in the zone and a neighbour's outside it.
void GridSpace::Rim(const Zone& zone, std::vector<Spot>& spots) const {
  if (!steps_) return Space::Rim(zone, spots);
  const Raster raster(zone, frame(), footing_.tiling());
  for (int y = raster.bounds().low.y; y <= raster.bounds().high.y; ++y) {
    const Run above = raster.Centred(y - 1);
    const Run row = raster.Centred(y);
    const Run below = raster.Centred(y + 1);
    const Run inner = {std::max({above.first, row.first, below.first}) + 1,
                       std::min({above.last, row.last, below.last}) - 1};
    for (int x = row.first; x <= row.last; ++x) {
      if (x == inner.first) x = std::max(x, inner.last + 1);
      if (footing_.IsFree({x, y})) spots.push_back(CentreSpot({x, y}));
    }
  }
}

std::optional<Spot> GridSpace::Approach(const Spot& from, const Zone& zone) const {
  if (!steps_) return Space::Approach(from, zone);
  if (Distance(from.point, zone.Nearest(from.point)) > kTouch * frame().cell_size)
    return std::nullopt;
  return from;
}

// The edge runs through the centres of cells. Only a line of sight can cross it between them.
std::optional<double> GridSpace::Skirt(const Box& box, std::vector<Spot>& spots) const {
  const Cell low = CellAt(frame().ToCells(box.min));
  const Cell high = CellAt(frame().ToCells(box.max));
  for (int y = low.y; y <= high.y; ++y) {
    const int step = y == low.y || y == high.y ? 1 : high.x - low.x;
    for (int x = low.x; x <= high.x; x += step) {
      if (footing_.IsFree({x, y})) spots.push_back(CentreSpot({x, y}));
    }
  }
  return tangent_only() ? LeastCostOf(frame().cell_size * .51) : 0;
}

std::vector<NodeId> GridSpace::Nodes() const {
  std::vector<NodeId> nodes;
  NodesIn(footing_.world().bounds(), nodes);
  return nodes;
}

bool GridSpace::NodesIn(const Box& bounds, std::vector<NodeId>& nodes) const {
  const CellBox cells = {CellAt(frame().ToCells(bounds.min)), CellAt(frame().ToCells(bounds.max))};
  footing_.tiling().ForEachTile(cells, [&](int tile) {
    const Cell first = footing_.tiling().FirstCell(tile);
    const CellBox part = Tiling{kTileSide, kTileSide}.Clip({cells.low - first, cells.high - first});
    AppendNodes(tile, {first + part.low, first + part.high}, nodes);
  });
  return true;
}

std::optional<Spot> GridSpace::SpotOf(NodeId node) const {
  if (!footing_.IsFree(CellOf(node))) return std::nullopt;
  return CentreSpot(CellOf(node));
}

double GridSpace::Estimate(Point from, Point to) const {
  if (!steps_) return least_cost_ * Distance(from, to);
  const double across = std::abs(to.x - from.x);
  const double down = std::abs(to.y - from.y);
  const double extra = four_way_ ? 1 : std::min(footing_.world().step_rules().diagonal - 1, 1.);
  return least_cost_ * (std::max(across, down) + extra * std::min(across, down));
}

}  // namespace wend
