#include "formats/editors/tiled_map.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "formats/blank_grid.h"
#include "formats/editors/tile_data.h"
#include "formats/references.h"

namespace wend {
namespace {

using Tilesets = decltype(TiledMap::tilesets);

constexpr int kDeepestGroup = 100;
constexpr size_t kBytesAMark = 400;  // At most.

uint32_t TileNumberIn(const Json& node, const char* key) {
  return static_cast<int64_t>(NumberIn(node, key)) & kTileNumberBits;
}

Mark TiledMark(const std::string& kind, const std::string& name, bool usual) {
  return {kind, name, usual ? Mark::Custom::kUsual : Mark::Custom::kNone};
}

// Tiled 1.9 wrote `class` where other versions write `type`.
std::string ClassOf(const Json& node) {
  return NameIn(node, node.contains("class") ? "class" : "type");
}

// Adds a node's class and properties to `traits`. `noun` says what the node is.
void AddTraits(const Json& node, const std::string& noun, const std::string& type,
               TiledTraits& traits) {
  if (!type.empty()) {
    traits.marks.insert(
        TiledMark(noun + " class", type, IsCollisionName(type) || IsWallName(type)));
  }
  for (const Json& property : ListIn(node, "properties")) {
    const std::string name = NameIn(property, "name");
    const std::string key = absl::AsciiStrToLower(name);
    if (key == "area") {
      traits.area = NameIn(property, "value");
      if (IsWallName(traits.area))
        traits.marks.insert(TiledMark(noun + " area", traits.area, true));
    } else if (key == "cost") {
      traits.cost = NumberIn(property, "value", NAN);
    } else if (FlagIn(property, "value")) {
      traits.marks.insert(TiledMark(noun + " property", name, IsCollisionName(name)));
    } else {
      traits.marks.erase(TiledMark(noun + " property", name, IsCollisionName(name)));
    }
  }
  if (traits.cost && traits.area.empty()) {
    traits.area = type.empty() ? absl::StrCat(*traits.cost) : type;
  }
}

TiledTileset TilesetFrom(const Json& node) {
  TiledTileset tileset{.alignment = NameIn(node, "objectalignment")};
  for (const Json& tile : ListIn(node, "tiles")) {
    TiledTraits traits{.area = ClassOf(tile)};
    AddTraits(tile, "tile", ClassOf(tile), traits);
    if (!ListIn(Member(tile, "objectgroup"), "objects").empty()) {
      traits.marks.insert({"tiles with", "collision shapes", Mark::Custom::kFallback});
    }
    tileset.tiles[TileNumberIn(tile, "id")] = std::move(traits);
  }
  return tileset;
}

// A tile's set, or null, and its traits, or null.
std::pair<const TiledTileset*, const TiledTraits*> FindTile(const Tilesets& tilesets,
                                                            uint32_t tile) {
  const auto after = tilesets.upper_bound(tile);
  if (tile == 0 || after == tilesets.begin()) return {};
  const auto& [first, tileset] = *std::prev(after);
  const auto traits = tileset->tiles.find(tile - first);
  return {tileset.get(), traits == tileset->tiles.end() ? nullptr : &traits->second};
}

class TiledParser {
 public:
  TiledParser(std::span<const File> files, const LoadOptions& options, UnpackBudget& budget)
      : file_(files.front()), sent_(files), options_(options), budget_(budget) {}

  absl::StatusOr<TiledMap> Parse() {
    const absl::StatusOr<Json> root = ParseDocument(file_);
    if (!root.ok()) return root.status();
    const absl::StatusOr<TiledLayout> layout = TiledLayout::Of(*root);
    if (!layout.ok()) return InFile(file_, layout.status());
    map_ = {*layout, FlagIn(*root, "infinite"), std::llround(NumberIn(*root, "width")),
            std::llround(NumberIn(*root, "height"))};
    for (const Json& tileset : ListIn(*root, "tilesets")) {
      if (absl::Status status = AddTileset(file_, tileset, map_.tilesets); !status.ok())
        return status;
    }
    if (absl::Status status = AddLayers(*root, {}, {}, 0); !status.ok()) return status;
    return std::move(map_);
  }

 private:
  struct Template {
    Json root;
    Tilesets tilesets;
  };

  absl::Status AddTileset(const File& from, const Json& node, Tilesets& tilesets) {
    auto& tileset = tilesets[TileNumberIn(node, "firstgid")];
    if (TextIn(node, "source").empty()) {
      tileset = std::make_shared<TiledTileset>(TilesetFrom(node));
      return absl::OkStatus();
    }
    const absl::StatusOr<const File*> file = sent_.Find(from, TextIn(node, "source"));
    if (!file.ok()) return file.status();
    if (!tileset_files_.contains(*file)) {
      const absl::StatusOr<Json> root = ParseDocument(**file);
      if (!root.ok()) return root.status();
      tileset_files_[*file] = std::make_shared<TiledTileset>(TilesetFrom(*root));
    }
    tileset = tileset_files_[*file];
    return absl::OkStatus();
  }

  absl::StatusOr<const Template*> TemplateAt(const std::string& reference) {
    const absl::StatusOr<const File*> file = sent_.Find(file_, reference);
    if (!file.ok()) return file.status();
    // Each instance copies what its template holds.
    if (absl::Status status = Spend((*file)->content.size()); !status.ok()) return status;
    const auto [entry, fresh] = templates_.try_emplace(*file);
    Template& model = entry->second;
    if (!fresh) return &model;
    absl::StatusOr<Json> root = ParseDocument(**file);
    if (!root.ok()) return root.status();
    model.root = *std::move(root);
    if (const Json& tileset = Member(model.root, "tileset"); tileset.is_object()) {
      if (absl::Status status = AddTileset(**file, tileset, model.tilesets); !status.ok())
        return status;
    }
    return &model;
  }

  absl::Status AddLayers(const Json& group, const TiledTraits& inherited, Point offset, int depth) {
    if (depth > kDeepestGroup) return FileError(file_, "its groups nest too deeply");
    for (const Json& node : ListIn(group, "layers")) {
      const std::string name = NameIn(node, "name");
      TiledLayer layer{inherited};
      layer.traits.marks.insert(TiledMark("layer", name, IsCollisionName(name)));
      AddTraits(node, "layer", NameIn(node, "class"), layer.traits);
      const Point moved = offset + Point{NumberIn(node, "offsetx"), NumberIn(node, "offsety")};
      absl::Status status = SpendOn(layer.traits);
      if (status.ok()) status = AddLayers(node, layer.traits, moved, depth + 1);
      if (status.ok()) status = AddObjects(node, moved, layer);
      if (status.ok() &&
          (TextIn(node, "type") == "tilelayer" || node.contains("data") || node.contains("chunks")))
        status = AddChunks(node, moved, layer);
      if (!status.ok()) return status;
      map_.layers.push_back(std::move(layer));
    }
    return absl::OkStatus();
  }

  absl::Status AddChunks(const Json& node, Point offset, TiledLayer& layer) {
    const Point shift = map_.layout.TileShift(offset);
    for (const Json& chunk : map_.infinite ? ListIn(node, "chunks") : std::span(&node, 1)) {
      const int64_t width = std::llround(NumberIn(chunk, "width"));
      const int64_t height = std::llround(NumberIn(chunk, "height"));
      absl::Status status = CheckGridSize(width, height, options_);
      if (status.ok()) status = budget_.Spend(sizeof(uint32_t) * width * height);
      auto tiles = status.ok() ? DecodeTiles(node, Member(chunk, "data"), width * height) : status;
      if (!tiles.ok()) {
        return InFile(file_, {tiles.status().code(),
                              absl::StrCat("layer ", QuotedExcerpt(TextIn(node, "name")), ": ",
                                           tiles.status().message())});
      }
      layer.chunks.push_back({std::llround(NumberIn(chunk, "x") + shift.x),
                              std::llround(NumberIn(chunk, "y") + shift.y), width,
                              *std::move(tiles)});
    }
    return absl::OkStatus();
  }

  absl::Status AddObjects(const Json& node, Point offset, TiledLayer& layer) {
    static const Template kNoTemplate;
    for (const Json& instance : ListIn(node, "objects")) {
      const std::string& reference = TextIn(instance, "template");
      const auto model = reference.empty() ? &kNoTemplate : TemplateAt(reference);
      if (!model.ok()) return model.status();
      layer.objects.push_back(ObjectFrom(instance, **model, offset));
      if (absl::Status status = SpendOn(layer.objects.back().traits); !status.ok()) return status;
    }
    return absl::OkStatus();
  }

  // An instance overrides its template, and both the tile that they show.
  TiledObject ObjectFrom(const Json& instance, const Template& model, Point offset) const {
    const Json& base = Member(model.root, "object");
    TiledShape shape = {instance, base};
    const uint32_t tile = TileNumberIn(shape.Giving("gid"), "gid");
    const auto [tileset, tile_traits] =
        FindTile(instance.contains("gid") ? map_.tilesets : model.tilesets, tile);
    TiledObject object{NameIn(shape.Giving("name"), "name"),
                       ClassOf(ClassOf(instance).empty() ? base : instance),
                       tile_traits == nullptr ? TiledTraits{} : *tile_traits};
    AddTraits(base, "object", object.type, object.traits);
    AddTraits(instance, "object", object.type, object.traits);
    if (tileset != nullptr) shape.alignment = &tileset->alignment;
    object.outline = map_.layout.OutlineOf(shape, offset);
    object.closed = object.outline.size() > 2 && !shape.Giving("polyline").contains("polyline");
    return object;
  }

  absl::Status SpendOn(const TiledTraits& traits) {
    return Spend(traits.marks.size() * kBytesAMark);
  }

  absl::Status Spend(size_t bytes) {
    const absl::Status status = budget_.Spend(bytes);
    return status.ok() ? status : InFile(file_, status);
  }

  const File& file_;
  const SentFiles sent_;
  const LoadOptions& options_;
  UnpackBudget& budget_;
  std::map<const File*, std::shared_ptr<const TiledTileset>> tileset_files_;
  std::map<const File*, Template> templates_;
  TiledMap map_;
};

}  // namespace

const TiledTraits* TraitsOfTile(const TiledMap& map, uint32_t tile) {
  return FindTile(map.tilesets, tile).second;
}

absl::StatusOr<TiledMap> ParseTiledMap(std::span<const File> files, const LoadOptions& options,
                                       UnpackBudget& budget) {
  return TiledParser(files, options, budget).Parse();
}

}  // namespace wend
