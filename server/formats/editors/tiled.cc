#include "formats/editors/tiled.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "formats/blank_grid.h"
#include "formats/editors/tile_board.h"
#include "formats/editors/tile_graph.h"
#include "formats/editors/tiled_map.h"
#include "geometry/box.h"

namespace wend {
namespace {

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
    ForEachTile(layer, [&](double x, double y, uint32_t /*tile*/) { box.Include(Point{x, y}); });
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

absl::StatusOr<Walls> ChooseTiledWalls(std::span<const TiledTraits* const> all,
                                       const LoadOptions& options) {
  std::set<Mark> marks;
  for (const TiledTraits* traits : all) marks.insert(traits->marks.begin(), traits->marks.end());
  return Walls::Choose(marks, options);
}

Place PlaceOf(const TiledObject& object, const PlaneToWorld& to_world) {
  Place place = {.name = object.name};
  if (!object.type.empty()) place.tags = {object.type};
  std::vector<Point> corners;
  Box bounds;
  for (const Point point : object.outline) bounds.Include(corners.emplace_back(to_world(point)));
  if (!object.closed) {
    place.position = corners.front();
  } else if (absl::StatusOr<Zone> convex = Zone::FromPolygon(corners); convex.ok()) {
    place.region = *std::move(convex);
  } else {
    place.region = Zone::Around(bounds);
  }
  return place;
}

std::vector<Place> PlacesOf(const TiledMap& map, const PlaneToWorld& to_world) {
  std::vector<Place> places;
  for (const TiledLayer& layer : map.layers) {
    for (const TiledObject& object : layer.objects) {
      if (!object.name.empty()) places.push_back(PlaceOf(object, to_world));
    }
  }
  NameApart(places);
  return places;
}

absl::StatusOr<EditorMap> DrawTiledMap(const TiledMap& map, const LoadOptions& options,
                                       UnpackBudget& budget) {
  const std::vector<const TiledTraits*> all = AllTraits(map);
  const absl::StatusOr<Walls> walls = ChooseTiledWalls(all, options);
  if (!walls.ok()) return walls.status();
  const Box extent = ExtentOf(map);
  const Point unit = map.layout.unit();
  absl::StatusOr<GridMap> grid =
      BlankGrid(std::llround(extent.max.x - extent.min.x),
                std::llround(extent.max.y - extent.min.y), PlacedAt(extent.min, unit.x, options));
  if (!grid.ok()) return grid.status();
  if (absl::Status status = DefineCosts(all, grid->areas); !status.ok()) return status;

  TileBoard board = {*std::move(grid), {std::llround(extent.min.x), std::llround(extent.min.y)}};
  if (absl::Status status = PaintTiles(map, *walls, budget, board); !status.ok()) return status;
  const PlaneToWorld to_world = {options.origin,
                                 (options.in_pixels ? unit : Point{1, 1}) * options.cell_size};
  absl::StatusOr<std::optional<GraphMap>> graph = GraphOfTiles(board, map.layout, to_world, budget);
  if (!graph.ok()) return graph.status();
  if (*graph) {
    options.note(absl::StrCat("It is a graph with a node for each tile, since ",
                              map.layout.staggered()
                                  ? "its tiles are hexagons or staggered."
                                  : "it has walls drawn as lines between tiles."));
  } else if (options.in_pixels && unit.x != unit.y) {
    return absl::InvalidArgumentError("its tiles are not square, so it cannot be loaded in pixels");
  }
  std::vector<Place> places = PlacesOf(map, to_world);
  if (!places.empty())
    options.note(absl::StrCat("Named objects taken as places: ", places.size(), "."));
  return EditorMap{std::move(board.grid), *std::move(graph), std::move(places)};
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
