#include "formats/editors/tile_graph.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "formats/editors/outline.h"
#include "geometry/box.h"

namespace wend {
namespace {

// What a tile costs the budget: as a node with its edges, and as one to try a fence against.
constexpr double kBytesANode = 800;
constexpr double kWorkNearFence = 50;

// A tile's index, and which of its moves.
using FencedMoves = absl::flat_hash_set<std::pair<size_t, size_t>>;

bool IsOpenTile(const TileBoard& board, TileAt tile) {
  const std::optional<size_t> index = board.IndexOf(tile);
  return index && board.grid.cells[*index] != kWall;
}

// Calls visit(tile, number, to) for each move between open tiles that starts within the box.
template <typename Visit>
void ForEachOpenMove(const TileBoard& board, const TiledLayout& layout, TileAt low, TileAt high,
                     const Visit& visit) {
  for (int64_t y = low.y; y <= high.y; ++y) {
    for (int64_t x = low.x; x <= high.x; ++x) {
      const TileAt tile = {x, y};
      if (!IsOpenTile(board, tile)) continue;
      const auto open = [&](TileAt step) { return IsOpenTile(board, tile + step); };
      const std::vector<TileMove> moves = layout.MovesFrom(tile);
      for (size_t number = 0; number < moves.size(); ++number) {
        const auto& [step, sides] = moves[number];
        if (open(step) && (!sides || std::ranges::all_of(*sides, open))) {
          visit(tile, number, tile + step);
        }
      }
    }
  }
}

bool TouchesFence(Point a, Point b, const Fence& fence) {
  const auto near = [](Point p, Point from, Point to) {
    return Distance(p, NearestOnSegment(p, from, to)) <= kOnBorder;
  };
  const auto straddles = [](Point p, Point q, Point from, Point to) {
    return Cross(to - from, p - from) * Cross(to - from, q - from) < 0;
  };
  return (straddles(a, b, fence.from, fence.to) && straddles(fence.from, fence.to, a, b)) ||
         near(fence.from, a, b) || near(fence.to, a, b) || near(a, fence.from, fence.to) ||
         near(b, fence.from, fence.to);
}

// The tile that lies `margin` tiles on from `point`, or the nearest that is on the board.
TileAt TileNear(const TileBoard& board, Point point, int margin) {
  const auto within = [&](double at, int64_t first, int count) {
    return static_cast<int64_t>(
        std::clamp<double>(std::floor(at) + margin, first, first + count - 1));
  };
  return {within(point.x, board.first.x, board.grid.width),
          within(point.y, board.first.y, board.grid.height)};
}

absl::StatusOr<FencedMoves> FindFencedMoves(const TileBoard& board, const TiledLayout& layout,
                                            UnpackBudget& budget) {
  constexpr int kLongestMove = 2;  // In columns or rows.
  FencedMoves fenced;
  for (const Fence& fence : board.fences) {
    Box box;
    for (const Point end : {fence.from, fence.to}) box.Include(layout.InTiles(end, false));
    const TileAt low = TileNear(board, box.min, -kLongestMove - 1);
    const TileAt high = TileNear(board, box.max, kLongestMove);
    absl::Status status =
        budget.Spend(kWorkNearFence * (high.x - low.x + 1) * (high.y - low.y + 1));
    if (!status.ok()) return status;
    ForEachOpenMove(board, layout, low, high, [&](TileAt tile, size_t number, TileAt to) {
      if (TouchesFence(layout.CentreOf(tile), layout.CentreOf(to), fence)) {
        fenced.insert({*board.IndexOf(tile), number});
      }
    });
  }
  return fenced;
}

std::string TileName(TileAt tile) { return absl::StrCat(tile.x, ",", tile.y); }

}  // namespace

absl::StatusOr<std::optional<GraphMap>> GraphOfTiles(const TileBoard& board,
                                                     const TiledLayout& layout,
                                                     const PlaneToWorld& to_world,
                                                     UnpackBudget& budget) {
  const absl::StatusOr<FencedMoves> fenced = FindFencedMoves(board, layout, budget);
  if (!fenced.ok()) return fenced.status();
  if (fenced->empty() && !layout.staggered()) return std::optional<GraphMap>();
  const GridMap& grid = board.grid;
  if (absl::Status status = budget.Spend(kBytesANode * grid.cells.size()); !status.ok())
    return status;
  if (!std::isgreater(to_world.scale.x, 0)) {
    return absl::InvalidArgumentError("the cell size must be above 0");
  }

  GraphMap graph = {.areas = grid.areas};
  for (int64_t i = 0; i < std::ssize(grid.cells); ++i) {
    const TileAt tile = board.first + TileAt{i % grid.width, i / grid.width};
    graph.nodes.push_back(
        {TileName(tile), to_world(layout.CentreOf(tile)), grid.areas[grid.cells[i]].name});
  }
  const TileAt last = board.first + TileAt{grid.width - 1, grid.height - 1};
  ForEachOpenMove(board, layout, board.first, last, [&](TileAt tile, size_t number, TileAt to) {
    if (fenced->contains({*board.IndexOf(tile), number})) return;
    graph.edges.push_back({TileName(tile), TileName(to)});
  });
  return std::optional(std::move(graph));
}

}  // namespace wend
