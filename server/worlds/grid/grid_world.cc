#include "worlds/grid/grid_world.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "worlds/grid/corner_space.h"
#include "worlds/grid/footing.h"
#include "worlds/grid/grid_optics.h"
#include "worlds/grid/raster.h"
#include "worlds/grid/slide.h"
#include "worlds/grid/subgoal_space.h"
#include "worlds/grid/terrain_space.h"

namespace wend {
namespace {

// The cells of a tile's row for which test(column) holds.
template <typename Test>
uint64_t WordWhere(const Test& test) {
  uint64_t word = 0;
  for (int x = 0; x < kTileSide; ++x) word |= static_cast<uint64_t>(test(x)) << x;
  return word;
}

// Bounds on the cells that word(row) marks in the tile that starts at `first`.
template <typename Word>
CellBox BoundsWhere(Cell first, const Word& word) {
  CellBox box;
  for (int row = 0; row < kTileSide; ++row) {
    if (const uint64_t marked = word(row)) {
      box.Include(first + Cell{std::countr_zero(marked), row});
      box.Include(first + Cell{kTileSide - 1 - std::countl_zero(marked), row});
    }
  }
  return box;
}

}  // namespace

GridWorld::GridWorld(const GridMap& map)
    : World(map.areas),
      tiling_{map.width, map.height},
      frame_{{map.origin.x, map.origin.y}, map.cell_size},
      step_rules_(map.step_rules),
      ground_(tiling_.count(),
              [&](size_t tile) {
                auto ground = std::make_shared<GroundTile>();
                const Cell first = tiling_.FirstCell(static_cast<int>(tile));
                for (int row = 0; row < std::min(kTileSide, map.height - first.y); ++row) {
                  auto& areas = ground->areas[row];
                  std::copy_n(&map.cells[static_cast<size_t>(first.y + row) * map.width + first.x],
                              std::min(kTileSide, map.width - first.x), areas.begin());
                  ground->open[row] = WordWhere([&](int x) { return areas[x] != kWall; });
                }
                return ground;
              }),
      cover_(tiling_.count()),
      cell_counts_(map.areas.size()) {
  for (const AreaId area : map.cells) ++cell_counts_[area];
}

uint64_t GridWorld::OpenWord(int column, int y) const {
  const Cell first = {column * kTileSide, y};
  if (!tiling_.Holds(first)) return 0;
  const int tile = tiling_.TileAt(first);
  return ground_[tile]->open[InTile(y)] & ~CoveredWord(tile, InTile(y));
}

uint64_t GridWorld::OpenWord(int column, int y, const AreaCosts& costs) const {
  const uint64_t open = OpenWord(column, y);
  if (open == 0) return 0;
  const auto& areas = ground_[tiling_.TileAt({column * kTileSide, y})]->areas[InTile(y)];
  return open & WordWhere([&](int x) { return costs[areas[x]] < kInfinity; });
}

void GridWorld::ForEachChange(const GridWorld& other,
                              absl::FunctionRef<void(const CellBox&)> visit) const {
  const auto report = [&](int tile, const auto& differs) {
    const CellBox box = BoundsWhere(tiling_.FirstCell(tile), differs);
    if (!box.empty()) visit(box);
  };
  ground_.ForEachDifference(other.ground_, [&](int tile) {
    report(tile, [&](int row) {
      const auto& here = ground_[tile]->areas[row];
      const auto& there = other.ground_[tile]->areas[row];
      return here == there ? 0 : WordWhere([&](int x) { return here[x] != there[x]; });
    });
  });
  cover_.ForEachDifference(other.cover_, [&](int tile) {
    report(tile, [&](int row) { return CoveredWord(tile, row) ^ other.CoveredWord(tile, row); });
  });
}

Box GridWorld::bounds() const { return BoxOf({{0, 0}, {tiling_.width - 1, tiling_.height - 1}}); }

double GridWorld::walkable_area() const {
  int64_t cells = int64_t{tiling_.width} * tiling_.height - cell_counts_[kWall];
  for (int tile = 0; tile < tiling_.count() && !obstacles().empty(); ++tile) {
    for (int row = 0; row < kTileSide && cover_[tile] != nullptr; ++row) {
      cells -= std::popcount(ground_[tile]->open[row] & CoveredWord(tile, row));
    }
  }
  return static_cast<double>(cells) * frame_.cell_size * frame_.cell_size;
}

double GridWorld::DefaultSnapDistance(const Body& body) const {
  return body.radius + frame_.cell_size;
}

// A point that only touches a wall is in the open cell beside it.
std::optional<AreaId> GridWorld::AreaUnder(Point point) const {
  const auto open = [this](int column, int y) { return OpenWord(column, y); };
  const std::optional<Cell> cell = FreeCellTouched(open, frame_.ToCells(point), kTouch);
  return cell ? AreaAt(*cell) : kWall;
}

std::optional<Point> GridWorld::CellCentre(Point point) const {
  return frame_.CentreOf(CellAt(frame_.ToCells(point) + Point{kTouch, kTouch}));
}

std::unique_ptr<const Optics> GridWorld::MakeOptics() const {
  return std::make_unique<GridOptics>(*this);
}

std::shared_ptr<const Space> GridWorld::MakeSpace(const Body& body, const Space* previous) const {
  auto self = std::static_pointer_cast<const GridWorld>(shared_from_this());
  const std::optional<double> cost = UniformCost(CostsOf(body, areas()));
  const bool odd_diagonal = body.kind == PathKind::kSteps && !body.four_way &&
                            step_rules_.diagonal != StepRules().diagonal;
  if (!cost || odd_diagonal) return std::make_shared<TerrainSpace>(std::move(self), body, previous);
  if (body.kind == PathKind::kSteps) {
    return std::make_shared<SubgoalSpace>(std::move(self), body, previous);
  }
  return std::make_shared<CornerSpace>(std::move(self), body, previous);
}

bool GridWorld::OpenedSince(const World& other, const Body& body, std::vector<Box>& boxes) const {
  const auto& old = dynamic_cast<const GridWorld&>(other);
  const AreaCosts costs = CostsOf(body, areas());
  const AreaCosts old_costs = CostsOf(body, old.areas());
  if (UniformCost(costs) != old.UniformCost(old_costs)) return false;
  // To the nearest places where the body stands clear of the cells.
  const double margin = (BodySpan(body, frame_) / 2. + 20 * kTouch) * frame_.cell_size;
  const auto report = [&](int tile, const auto& cheaper) {
    const CellBox box = BoundsWhere(tiling_.FirstCell(tile), cheaper);
    if (!box.empty()) boxes.push_back(BoxOf(box).Grown(margin));
  };
  ground_.ForEachDifference(old.ground_, [&](int tile) {
    report(tile, [&](int row) {
      const auto& now = ground_[tile]->areas[row];
      const auto& then = old.ground_[tile]->areas[row];
      return WordWhere([&](int x) { return costs[now[x]] < old_costs[then[x]]; });
    });
  });
  cover_.ForEachDifference(old.cover_, [&](int tile) {
    if (old.cover_[tile] == nullptr) return;
    const Cell first = tiling_.FirstCell(tile);
    for (const auto& obstacle : old.cover_[tile]->obstacles) {
      if (cover_[tile] != nullptr && std::ranges::contains(cover_[tile]->obstacles, obstacle))
        continue;
      const CellBox lay = Raster(obstacle->zone, frame_, tiling_).bounds();
      report(tile, [&](int row) -> uint64_t {
        if (first.y + row < lay.low.y || first.y + row > lay.high.y) return 0;
        return BitsOf({lay.low.x, lay.high.x}, TileOf(first.x)) & old.CoveredWord(tile, row) &
               ~CoveredWord(tile, row) & ground_[tile]->open[row];
      });
    }
  });
  return true;
}

// One zone for each stack of equal runs of covered cells, grown by the square body.
std::vector<Zone> GridWorld::Surround(const Obstacle& obstacle, const Body& body) const {
  const double reach =
      body.kind == PathKind::kSteps ? BodySpan(body, frame_) * frame_.cell_size / 2 : body.radius;
  const Raster raster(obstacle.zone, frame_, tiling_);
  std::vector<Zone> zones;
  for (int y = raster.bounds().low.y; y <= raster.bounds().high.y; ++y) {
    const Run run = raster.Overlapped(y);
    const int first = y;
    while (y < raster.bounds().high.y && raster.Overlapped(y + 1) == run) ++y;
    if (run == Run{}) continue;
    const Box box = BoxOf({{run.first, first}, {run.last, y}});
    zones.push_back(Zone::Around(box.Grown(reach + kTouch * frame_.cell_size)));
  }
  return zones;
}

void GridWorld::Simplify(Body& body) const {
  if (body.kind == PathKind::kSmooth) body.four_way = false;
}

void GridWorld::PaintGround(const Zone& zone, AreaId area) {
  cell_counts_.resize(areas().size());
  tiling_.ForEachTile(Raster(zone, frame_, tiling_).bounds(), [&](int tile) {
    TileBits painted{};
    Stamp(zone, tile, painted);
    auto ground = std::make_shared<GroundTile>(*ground_[tile]);
    for (int row = 0; row < kTileSide; ++row) {
      ForEachRun(painted[row], [&](Run run) {
        for (int x = run.first; x <= run.last; ++x) {
          --cell_counts_[std::exchange(ground->areas[row][x], area)];
        }
      });
      cell_counts_[area] += std::popcount(painted[row]);
      uint64_t& open = ground->open[row];
      open = area == kWall ? open & ~painted[row] : open | painted[row];
    }
    ground_.Set(tile, std::move(ground));
  });
}

void GridWorld::Cover(const std::shared_ptr<const Obstacle>& obstacle) {
  tiling_.ForEachTile(Raster(obstacle->zone, frame_, tiling_).bounds(), [&](int tile) {
    auto cover = cover_[tile] == nullptr ? std::make_shared<CoverTile>()
                                         : std::make_shared<CoverTile>(*cover_[tile]);
    cover->obstacles.push_back(obstacle);
    Stamp(obstacle->zone, tile, cover->covered);
    cover_.Set(tile, std::move(cover));
  });
}

void GridWorld::Uncover(const Obstacle& obstacle) {
  const Box freed = obstacle.zone.Bounds().Grown(frame_.cell_size);
  tiling_.ForEachTile(Raster(obstacle.zone, frame_, tiling_).bounds(), [&](int tile) {
    auto cover = std::make_shared<CoverTile>(*cover_[tile]);
    std::erase_if(cover->obstacles, [&](const auto& held) { return held.get() == &obstacle; });
    TileBits lifted{};
    Stamp(obstacle.zone, tile, lifted);
    for (int row = 0; row < kTileSide; ++row) cover->covered[row] &= ~lifted[row];
    for (const auto& other : cover->obstacles) {
      if (other->zone.Bounds().Overlaps(freed)) Stamp(other->zone, tile, cover->covered);
    }
    cover_.Set(tile, cover->obstacles.empty() ? nullptr : std::move(cover));
  });
}

void GridWorld::Stamp(const Zone& zone, int tile, TileBits& bits) const {
  const Raster raster(zone, frame_, tiling_);
  const Cell first = tiling_.FirstCell(tile);
  const int last = std::min(raster.bounds().high.y, first.y + kTileSide - 1);
  for (int y = std::max(raster.bounds().low.y, first.y); y <= last; ++y) {
    bits[InTile(y)] |= BitsOf(raster.Overlapped(y), TileOf(first.x));
  }
}

uint64_t GridWorld::CoveredWord(int tile, int row) const {
  const auto& cover = cover_[tile];
  return cover == nullptr ? 0 : cover->covered[row];
}

Box GridWorld::BoxOf(const CellBox& cells) const {
  return {frame_.ToWorld({1. * cells.low.x, 1. * cells.low.y}),
          frame_.ToWorld({cells.high.x + 1., cells.high.y + 1.})};
}

std::optional<double> GridWorld::UniformCost(const AreaCosts& costs) const {
  const auto [least, most] = CostRange(costs);
  return least == most ? std::optional(least) : std::nullopt;
}

std::pair<double, double> GridWorld::CostRange(const AreaCosts& costs) const {
  AreaSet used;
  for (size_t area = 0; area < cell_counts_.size(); ++area) used[area] = cell_counts_[area] > 0;
  return CostRangeIn(costs, used);
}

}  // namespace wend
