#include "formats/editors/ldtk.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "formats/blank_grid.h"
#include "formats/document.h"
#include "formats/editors/ldtk_entity.h"
#include "formats/editors/walls.h"
#include "formats/references.h"
#include "geometry/box.h"

namespace wend {
namespace {

struct LdtkLevel {
  const Json* node;
  Box box;  // In the world's pixels.
};

struct IntGridValue {
  std::string area;
  std::set<Mark> marks;
};
// By the layer's uid, then the value.
using IntGridValues = std::map<std::pair<double, double>, IntGridValue>;

Mark ValueMark(const std::string& kind, const std::string& name) {
  const bool usual = IsWallName(name) || IsCollisionName(name);
  return {kind, name, usual ? Mark::Custom::kUsual : Mark::Custom::kNone};
}

IntGridValues ReadIntGridValues(const Json& project) {
  IntGridValues values;
  for (const Json& layer : ListIn(Member(project, "defs"), "layers")) {
    // A layer called Collisions often holds ladders and water too, so its name is only a fallback.
    const std::string layer_name = NameIn(layer, "identifier");
    Mark layer_mark = ValueMark("layer", layer_name);
    layer_mark.custom = std::min(layer_mark.custom, Mark::Custom::kFallback);
    std::map<double, std::string> groups;
    for (const Json& group : ListIn(layer, "intGridValuesGroups")) {
      groups[NumberIn(group, "uid")] = NameIn(group, "identifier");
    }
    for (const Json& definition : ListIn(layer, "intGridValues")) {
      const double number = NumberIn(definition, "value");
      std::string name = NameIn(definition, "identifier");
      if (name.empty()) name = absl::StrCat(layer_name, "_", number);
      IntGridValue value{name, {layer_mark, ValueMark("IntGrid value", name)}};
      if (const std::string& group = groups[NumberIn(definition, "groupUid")]; !group.empty()) {
        value.marks.insert(ValueMark("value group", group));
      }
      values[{NumberIn(layer, "uid"), number}] = std::move(value);
    }
  }
  return values;
}

// All levels of one world. Those of a linear layout have no places, and stand side by side.
std::vector<LdtkLevel> PlaceLevels(const Json& world) {
  const std::string& layout = TextIn(world, "worldLayout");
  std::vector<LdtkLevel> levels;
  Point next;
  for (const Json& level : ListIn(world, "levels")) {
    const Point size = {NumberIn(level, "pxWid"), NumberIn(level, "pxHei")};
    const Point corner = layout.starts_with("Linear")
                             ? next
                             : Point{NumberIn(level, "worldX"), NumberIn(level, "worldY")};
    next = next + (layout == "LinearVertical" ? Point{0, size.y} : Point{size.x, 0});
    levels.push_back({&level, {corner, corner + size}});
  }
  return levels;
}

// The levels that the options name or, failing that, those of the first world that lie at the
// depth of its first. Levels of other worlds and depths would overlap them.
absl::StatusOr<std::vector<LdtkLevel>> ChooseLevels(const Json& project,
                                                    const LoadOptions& options) {
  std::span<const Json> worlds = ListIn(project, "worlds");
  if (worlds.empty()) worlds = {&project, 1};
  std::set<std::string> missing(options.levels.begin(), options.levels.end());
  std::vector<LdtkLevel> chosen;
  std::set<Mark> others;
  for (const Json& world : worlds) {
    for (const LdtkLevel& level : PlaceLevels(world)) {
      const std::string& name = TextIn(*level.node, "identifier");
      const Json& first = chosen.empty() ? *level.node : *chosen.front().node;
      const bool usual = &world == worlds.data() &&
                         NumberIn(*level.node, "worldDepth") == NumberIn(first, "worldDepth");
      if (options.levels.empty() ? usual : missing.erase(name) > 0) {
        chosen.push_back(level);
      } else {
        others.insert({"level", name});
      }
    }
  }
  if (!missing.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "it has no level ", QuotedExcerpt(*missing.begin()), "; it has ", ListMarks(others)));
  }
  if (chosen.empty()) return absl::InvalidArgumentError("it has no levels");
  if (options.levels.empty() && !others.empty()) {
    options.note(absl::StrCat("Left out, being of another world or depth: ", ListMarks(others),
                              ". The option `levels` picks others."));
  }
  return chosen;
}

bool IsIntGrid(const Json& layer) {
  return TextIn(layer, "__type") == "IntGrid" || !ListIn(layer, "intGridCsv").empty();
}

// Where a layer's pixel (0, 0) lies, in the world's pixels.
Point CornerOf(const LdtkLevel& level, const Json& layer) {
  return level.box.min +
         Point{NumberIn(layer, "__pxTotalOffsetX"), NumberIn(layer, "__pxTotalOffsetY")};
}

// Paints levels on a grid that starts as wall.
class LevelPainter {
 public:
  LevelPainter(GridMap& grid, Point corner, double cell, const LoadOptions& options)
      : grid_(grid), corner_(corner), cell_(cell), budget_(options) {
    std::ranges::fill(grid_.cells, kWall);
  }

  absl::Status Paint(const LdtkLevel& level, const IntGridValues& values, const Walls& walls) {
    if (absl::Status status = Fill(level.box, level.box, kGround, true); !status.ok())
      return status;
    // The file lists the top layer first.
    for (const Json& layer : std::views::reverse(ListIn(*level.node, "layerInstances"))) {
      if (!IsIntGrid(layer)) continue;
      if (absl::Status status = PaintLayer(level, layer, values, walls); !status.ok()) {
        return {status.code(),
                absl::StrCat("level ", QuotedExcerpt(TextIn(*level.node, "identifier")), ", layer ",
                             QuotedExcerpt(TextIn(layer, "__identifier")), ": ", status.message())};
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status PaintLayer(const LdtkLevel& level, const Json& layer, const IntGridValues& values,
                          const Walls& walls) {
    const std::span<const Json> cells = ListIn(layer, "intGridCsv");
    const double width = NumberIn(layer, "__cWid");
    if (width < 1 || width * NumberIn(layer, "__cHei") != static_cast<double>(cells.size())) {
      return absl::InvalidArgumentError("intGridCsv does not have __cWid by __cHei values");
    }
    const double side = NumberIn(layer, "__gridSize");
    const double uid = NumberIn(layer, "layerDefUid");
    const Point first = CornerOf(level, layer);
    std::map<double, AreaId> areas;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (!cells[i].is_number()) return absl::InvalidArgumentError("a value is not a number");
      const auto value = values.find({uid, cells[i].get<double>()});
      if (value == values.end()) continue;
      const auto [area, fresh] = areas.try_emplace(value->first.second, kWall);
      if (fresh && !walls.AnyOf(value->second.marks)) {
        area->second = AreaLabelled(value->second.area, grid_.areas);
      }
      const auto index = static_cast<double>(i);
      const Point min = first + Point{std::fmod(index, width), std::floor(index / width)} * side;
      absl::Status status = Fill({min, min + Point{side, side}}, level.box, area->second, false);
      if (!status.ok()) return status;
    }
    return absl::OkStatus();
  }

  // Paints the cells whose centres are in both boxes.
  absl::Status Fill(const Box& box, const Box& level, AreaId area, bool over_walls) {
    const auto edge = [&](double pixels, int most) {
      return static_cast<int64_t>(std::clamp<double>(std::round(pixels / cell_), 0, most));
    };
    const int64_t left = edge(std::max(box.min.x, level.min.x) - corner_.x, grid_.width);
    const int64_t right = edge(std::min(box.max.x, level.max.x) - corner_.x, grid_.width);
    const int64_t top = edge(std::max(box.min.y, level.min.y) - corner_.y, grid_.height);
    const int64_t bottom = edge(std::min(box.max.y, level.max.y) - corner_.y, grid_.height);
    for (int64_t y = top; y < bottom; ++y) {
      for (int64_t x = left; x < right; ++x) {
        AreaId& cell = grid_.cells[y * grid_.width + x];
        if (over_walls || cell != kWall) cell = area;
      }
    }
    return budget_.Spend(std::max<int64_t>(right - left, 1) * std::max<int64_t>(bottom - top, 1));
  }

  GridMap& grid_;
  Point corner_;
  double cell_;
  UnpackBudget budget_;
};

std::vector<Place> PlacesOfLevels(std::span<const LdtkLevel> levels, double pixel, Point origin) {
  std::vector<Place> places;
  for (const LdtkLevel& level : levels) {
    for (const Json& layer : ListIn(*level.node, "layerInstances")) {
      for (const Json& entity : ListIn(layer, "entityInstances")) {
        places.push_back(PlaceOfEntity(entity, origin + CornerOf(level, layer) * pixel, pixel));
      }
    }
  }
  NameApart(places);
  return places;
}

absl::StatusOr<EditorMap> DrawLevels(const Json& project, std::span<const LdtkLevel> levels,
                                     const LoadOptions& options) {
  const IntGridValues values = ReadIntGridValues(project);
  std::set<Mark> marks;
  for (const auto& [key, value] : values) marks.insert(value.marks.begin(), value.marks.end());
  const absl::StatusOr<Walls> walls = Walls::Choose(marks, options);
  if (!walls.ok()) return walls.status();

  Box all;
  double cell = kInfinity;
  for (const LdtkLevel& level : levels) {
    all.Include(level.box);
    for (const Json& layer : ListIn(*level.node, "layerInstances")) {
      if (IsIntGrid(layer)) cell = std::min(cell, NumberIn(layer, "__gridSize"));
    }
  }
  if (cell == kInfinity) cell = NumberIn(project, "defaultGridSize");
  if (cell < 1) return absl::InvalidArgumentError("its grid size is less than a pixel");
  absl::StatusOr<GridMap> grid = BlankGrid(std::llround((all.max.x - all.min.x) / cell),
                                           std::llround((all.max.y - all.min.y) / cell),
                                           PlacedAt(all.min * (1 / cell), cell, options));
  if (!grid.ok()) return grid.status();
  LevelPainter painter(*grid, all.min, cell, options);
  for (const LdtkLevel& level : levels) {
    if (absl::Status status = painter.Paint(level, values, *walls); !status.ok()) return status;
  }
  std::vector<Place> places = PlacesOfLevels(levels, grid->cell_size / cell, options.origin);
  if (!places.empty()) options.note(absl::StrCat("Entities taken as places: ", places.size(), "."));
  return EditorMap{.grid = *std::move(grid), .places = std::move(places)};
}

}  // namespace

absl::StatusOr<EditorMap> ReadLdtk(std::span<const File> files, const LoadOptions& options) {
  const File& file = files.front();
  const absl::StatusOr<Json> project = ParseDocument(file);
  if (!project.ok()) return project.status();
  absl::StatusOr<std::vector<LdtkLevel>> levels = ChooseLevels(*project, options);
  if (!levels.ok()) return InFile(file, levels.status());

  const SentFiles sent(files);
  std::map<const File*, Json> level_files;
  for (LdtkLevel& level : *levels) {
    const std::string& path = TextIn(*level.node, "externalRelPath");
    if (path.empty()) continue;
    const absl::StatusOr<const File*> part = sent.Find(file, path);
    if (!part.ok()) return part.status();
    if (level_files.contains(*part))
      return FileError(file, "two levels share " + QuotedExcerpt(path));
    absl::StatusOr<Json> document = ParseDocument(**part);
    if (!document.ok()) return document.status();
    level.node = &(level_files[*part] = *std::move(document));
  }
  absl::StatusOr<EditorMap> map = DrawLevels(*project, *levels, options);
  return map.ok() ? std::move(map) : InFile(file, map.status());
}

}  // namespace wend
