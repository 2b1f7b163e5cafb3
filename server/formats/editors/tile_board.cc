#include "formats/editors/tile_board.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "formats/editors/outline.h"

namespace wend {
namespace {

class TilePainter {
 public:
  TilePainter(const TiledMap& map, const Walls& walls, UnpackBudget& budget, TileBoard& board)
      : map_(map), walls_(walls), budget_(budget), board_(board) {}

  absl::Status Paint(const TiledLayer& layer) {
    const Brush layer_brush = BrushOf(&layer.traits);
    ForEachTile(layer, [&](int64_t x, int64_t y, uint32_t tile) {
      const auto [own, fresh] = tile_brushes_.try_emplace(tile);
      if (fresh) own->second = BrushOf(TraitsOfTile(map_, tile));
      if (const Brush brush = Over(layer_brush, own->second)) PaintTile({x, y}, *brush);
    });
    for (const TiledObject& object : layer.objects) {
      const Brush brush = Over(layer_brush, BrushOf(&object.traits));
      if (!brush) continue;
      if (absl::Status status = PaintShape(object, *brush); !status.ok()) return status;
    }
    return absl::OkStatus();
  }

 private:
  using Brush = std::optional<AreaId>;  // Unset: it leaves the ground as it is.

  static Brush Over(Brush layer, Brush own) { return layer == kWall || !own ? layer : own; }

  Brush BrushOf(const TiledTraits* traits) {
    if (traits == nullptr) return std::nullopt;
    if (walls_.AnyOf(traits->marks)) return kWall;
    if (traits->area.empty()) return std::nullopt;
    return AreaLabelled(traits->area, board_.grid.areas);
  }

  void PaintTile(TileAt tile, AreaId area) {
    const std::optional<size_t> index = board_.IndexOf(tile);
    if (index && board_.grid.cells[*index] != kWall) board_.grid.cells[*index] = area;
  }

  absl::Status PaintShape(const TiledObject& object, AreaId area) {
    const bool staggered = map_.layout.staggered();
    for (size_t i = 1; area == kWall && !object.closed && i < object.outline.size(); ++i) {
      const Fence fence = {object.outline[i - 1], object.outline[i]};
      if (staggered || RunsAlongBorder(fence.from, fence.to)) board_.fences.push_back(fence);
    }
    absl::Status status = PaintShapeOn(object, area, /*shifted=*/false);
    return status.ok() && staggered ? PaintShapeOn(object, area, /*shifted=*/true) : status;
  }

  // The tiles that are shifted form a grid of their own, and so do those that are not.
  absl::Status PaintShapeOn(const TiledObject& object, AreaId area, bool shifted) {
    const Point corner = {static_cast<double>(board_.first.x), static_cast<double>(board_.first.y)};
    std::vector<Point> outline = object.outline;
    for (Point& point : outline) point = map_.layout.InTiles(point, shifted) - corner;
    const GridExtent extent = {board_.grid.width, board_.grid.height};
    const auto [low, high] = std::ranges::minmax(outline, {}, &Point::y);
    absl::Status status =
        budget_.Spend(std::min<double>(high.y - low.y + 1, extent.height) * outline.size());
    if (!status.ok()) return status;

    const auto paint = [&](int y, int begin, int end) {
      status = budget_.Spend(end - begin);
      for (int x = begin; x < end && status.ok(); ++x) {
        const TileAt tile = board_.first + TileAt{x, y};
        if (map_.layout.Shifted(tile) == shifted) PaintTile(tile, area);
      }
    };
    if (object.closed) VisitEnclosedCells(outline, extent, paint);
    if (map_.layout.staggered() || (object.closed && area != kWall)) return status;
    if (object.closed || outline.size() == 1) outline.push_back(outline.front());
    for (size_t i = 1; i < outline.size(); ++i) {
      VisitCrossedCells(outline[i - 1], outline[i], extent, paint);
    }
    return status;
  }

  const TiledMap& map_;
  const Walls& walls_;
  UnpackBudget& budget_;
  TileBoard& board_;
  absl::flat_hash_map<uint32_t, Brush> tile_brushes_;
};

}  // namespace

absl::Status PaintTiles(const TiledMap& map, const Walls& walls, UnpackBudget& budget,
                        TileBoard& board) {
  TilePainter painter(map, walls, budget, board);
  for (const TiledLayer& layer : map.layers) {
    if (absl::Status status = painter.Paint(layer); !status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace wend
