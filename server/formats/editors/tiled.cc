#include "formats/editors/tiled.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "formats/blank_grid.h"
#include "formats/editors/outline.h"
#include "formats/editors/tiled_map.h"
#include "geometry/box.h"

namespace wend {
namespace {

// Calls visit(x, y, tile) for each tile that the layer has.
template <typename Visit>
void ForEachTile(const TiledLayer& layer, const Visit& visit) {
  for (const TiledChunk& chunk : layer.chunks) {
    auto tile = chunk.tiles.begin();
    for (int64_t y = chunk.y; tile != chunk.tiles.end(); ++y) {
      for (int64_t x = chunk.x; x < chunk.x + chunk.width; ++x, ++tile) {
        if (*tile != 0) visit(x, y, *tile);
      }
    }
  }
}

std::vector<const TiledTraits*> AllTraits(const TiledMap& map) {
  std::vector<const TiledTraits*> all;
  std::set<const TiledTileset*> seen;
  for (const auto& [first, tileset] : map.tilesets) {
    if (!seen.insert(tileset.get()).second) continue;
    for (const auto& [number, traits] : tileset->tiles) all.push_back(&traits);
  }
  for (const TiledLayer& layer : map.layers) {
    all.push_back(&layer.traits);
    for (const TiledObject& object : layer.objects) all.push_back(&object.traits);
  }
  return all;
}

// In tiles.
Box ExtentOf(const TiledMap& map) {
  if (!map.infinite) return {{}, {static_cast<double>(map.width), static_cast<double>(map.height)}};
  Box box;
  for (const TiledLayer& layer : map.layers) {
    ForEachTile(layer, [&](double x, double y, uint32_t /*tile*/) { box.Include({x, y}); });
  }
  return box.empty() ? Box{{}, {}} : Box{box.min, box.max + Point{1, 1}};
}

// Defines the areas that have a cost, so that a class costs the same on every tile that has it.
absl::Status DefineCosts(std::span<const TiledTraits* const> all, Areas& areas) {
  const size_t from_options = areas.size();
  for (const TiledTraits* traits : all) {
    if (!traits->cost || areas.Find(traits->area).value_or(from_options) < from_options) continue;
    if (const auto area = areas.Define({traits->area, *traits->cost}); !area.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "a `cost` property is wrong or disagrees with another: ", area.status().message()));
    }
  }
  return absl::OkStatus();
}

class TiledPainter {
 public:
  TiledPainter(const TiledMap& map, const Walls& walls, Point corner, GridMap& grid,
               UnpackBudget& budget)
      : map_(map), walls_(walls), corner_(corner), grid_(grid), budget_(budget) {}

  absl::Status Paint(const TiledLayer& layer) {
    const Brush layer_brush = BrushOf(&layer.traits);
    const int64_t left = std::llround(corner_.x);
    const int64_t top = std::llround(corner_.y);
    ForEachTile(layer, [&](int64_t x, int64_t y, uint32_t tile) {
      if (x < left || y < top || x - left >= grid_.width || y - top >= grid_.height) return;
      const auto [brush, fresh] = tile_brushes_.try_emplace(tile);
      if (fresh) brush->second = BrushOf(TraitsOfTile(map_, tile));
      PaintRun(y - top, x - left, x - left + 1, Over(layer_brush, brush->second));
    });
    for (const TiledObject& object : layer.objects) {
      const Brush brush = Over(layer_brush, BrushOf(&object.traits));
      if (!brush) continue;
      if (absl::Status status = PaintShape(object, *brush); !status.ok()) return status;
    }
    return absl::OkStatus();
  }

  // Walls drawn along the borders of cells, in cells.
  const std::vector<std::pair<Point, Point>>& fences() const { return fences_; }

 private:
  using Brush = std::optional<AreaId>;  // Unset: it leaves the ground as it is.

  static Brush Over(Brush layer, Brush own) { return layer == kWall || !own ? layer : own; }

  Brush BrushOf(const TiledTraits* traits) {
    if (traits == nullptr) return std::nullopt;
    if (walls_.AnyOf(traits->marks)) return kWall;
    if (traits->area.empty()) return std::nullopt;
    return AreaLabelled(traits->area, grid_.areas);
  }

  void PaintRun(int64_t y, int64_t begin, int64_t end, Brush brush) {
    if (!brush) return;
    for (AreaId& cell : std::span(grid_.cells).subspan(y * grid_.width + begin, end - begin)) {
      if (cell != kWall) cell = *brush;
    }
  }

  // A wall blocks every cell that it overlaps. An area takes those whose centres it holds.
  absl::Status PaintShape(const TiledObject& object, AreaId area) {
    std::vector<Point> outline = object.outline;
    for (Point& point : outline) point = point - corner_;
    const auto [low, high] = std::ranges::minmax(outline, {}, &Point::y);
    const double rows = std::min<double>(high.y - low.y + 1, grid_.height);
    if (absl::Status status = budget_.Spend(rows * outline.size()); !status.ok()) return status;

    absl::Status status;
    const auto paint = [&](int y, int begin, int end) {
      status = budget_.Spend(end - begin);
      if (status.ok()) PaintRun(y, begin, end, area);
    };
    const GridExtent extent = {grid_.width, grid_.height};
    if (object.closed) VisitEnclosedCells(outline, extent, paint);
    if (object.closed && area != kWall) return status;
    if (object.closed || outline.size() == 1) outline.push_back(outline.front());
    for (size_t i = 0; i + 1 < outline.size(); ++i) {
      VisitCrossedCells(outline[i], outline[i + 1], extent, paint);
      if (area == kWall && !object.closed && RunsAlongBorder(outline[i], outline[i + 1])) {
        fences_.emplace_back(outline[i], outline[i + 1]);
      }
    }
    return status;
  }

  const TiledMap& map_;
  const Walls& walls_;
  const Point corner_;
  GridMap& grid_;
  UnpackBudget& budget_;
  absl::flat_hash_map<uint32_t, Brush> tile_brushes_;
  std::vector<std::pair<Point, Point>> fences_;
};

absl::StatusOr<EditorMap> DrawTiledMap(const TiledMap& map, const LoadOptions& options,
                                       UnpackBudget& budget) {
  const std::vector<const TiledTraits*> all = AllTraits(map);
  std::set<Mark> marks;
  for (const TiledTraits* traits : all) marks.insert(traits->marks.begin(), traits->marks.end());
  const absl::StatusOr<Walls> walls = Walls::Choose(marks, options);
  if (!walls.ok()) return walls.status();
  if (!map.layout.has_square_cells()) {
    return absl::InvalidArgumentError(map.layout.orientation() + " maps are not supported");
  }
  if (options.in_pixels && map.layout.pixels_a_unit() == 0) {
    return absl::InvalidArgumentError("its tiles are not square, so it cannot be loaded in pixels");
  }

  const Box extent = ExtentOf(map);
  absl::StatusOr<GridMap> grid = BlankGrid(
      std::llround(extent.max.x - extent.min.x), std::llround(extent.max.y - extent.min.y),
      PlacedAt(extent.min, map.layout.pixels_a_unit(), options));
  if (!grid.ok()) return grid.status();
  if (absl::Status status = DefineCosts(all, grid->areas); !status.ok()) return status;
  TiledPainter painter(map, *walls, extent.min, *grid, budget);
  for (const TiledLayer& layer : map.layers) {
    if (absl::Status status = painter.Paint(layer); !status.ok()) return status;
  }
  if (!painter.fences().empty()) {
    return absl::InvalidArgumentError("walls drawn as lines between cells are not supported");
  }
  return EditorMap{*std::move(grid)};
}

}  // namespace

bool IsTiledPart(const File& file) {
  const absl::StatusOr<Json> root = ParseDocument(file);
  return root.ok() && (root->contains("tilecount") || TextIn(*root, "type") == "template");
}

absl::StatusOr<EditorMap> ReadTiled(std::span<const File> files, const LoadOptions& options) {
  UnpackBudget budget(options);
  const absl::StatusOr<TiledMap> map = ParseTiledMap(files, options, budget);
  if (!map.ok()) return map.status();
  absl::StatusOr<EditorMap> drawn = DrawTiledMap(*map, options, budget);
  return drawn.ok() ? std::move(drawn) : InFile(files.front(), drawn.status());
}

}  // namespace wend
