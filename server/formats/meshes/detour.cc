#include "formats/meshes/detour.h"

#include <recastnavigation/DetourNavMesh.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/meshes/bytes.h"
#include "formats/meshes/detour_tile.h"
#include "formats/meshes/level.h"

namespace wend {
namespace {

struct SetHeader {
  int magic;
  int version;
  int tile_count;
  dtNavMeshParams parameters;
};

absl::Status UnsupportedSet(const std::string& layout) {
  return absl::InvalidArgumentError(absl::StrCat(
      layout,
      ", which is not supported: save the dtNavMesh as Recast's tile mesh demo does, or load "
      "the level itself, or export the navmesh as OBJ and set is_navmesh"));
}

absl::Status CheckSetHeader(std::string_view bytes) {
  if (bytes.starts_with("TEST")) return UnsupportedSet("the file is a Detour tile cache (TSET)");
  if (bytes.starts_with("MSET") || bytes.starts_with("TSET") || bytes.starts_with("DNAV")) {
    return UnsupportedSet("the file is big-endian, as recast4j writes by default");
  }
  if (!bytes.starts_with("TESM")) {
    return absl::InvalidArgumentError("the file is not a saved Detour navmesh (MSET)");
  }
  if (bytes.size() < sizeof(SetHeader)) return absl::InvalidArgumentError("the file is cut short");
  const int version = RecordAt<SetHeader>(bytes, 0).version;
  if (version == 1) return absl::OkStatus();
  return UnsupportedSet(absl::StrCat("the set has version ", version,
                                     version >> 8 == 0x88 ? ", recast4j's own layout" : ""));
}

// A tile follows its reference and its size, which take 8 bytes, or 16 with 64-bit references.
absl::Status AddSet(std::string_view bytes, const LoadOptions& options, DetourTiles& tiles) {
  if (absl::Status status = CheckSetHeader(bytes); !status.ok()) return status;
  const int count = RecordAt<SetHeader>(bytes, 0).tile_count;
  bytes.remove_prefix(sizeof(SetHeader));
  const auto tile_at = [&](size_t start) {
    return start < bytes.size() && IsDetourTile(bytes.substr(start));
  };
  const size_t lead = tile_at(8) ? 8 : 16;
  if (bytes.size() > lead + sizeof(dtMeshHeader) && !tile_at(lead)) {
    return UnsupportedSet("the tiles are not in Detour's own layout; they may be Unreal's");
  }
  for (int tile = 0; tile < count; ++tile) {
    const size_t size = bytes.size() < lead ? 0 : RecordAt<uint32_t>(bytes, lead / 2);
    if (lead + size > bytes.size()) {
      return absl::InvalidArgumentError(absl::StrCat("the file is cut short in tile ", tile));
    }
    if (const absl::Status status = AddDetourTile(bytes.substr(lead, size), tiles); !status.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("tile ", tile, ": ", status.message()));
    }
    if (absl::Status status = CheckMeshSize(tiles.faces.size(), options); !status.ok())
      return status;
    bytes.remove_prefix(lead + size);
  }
  if (tile_at(lead)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the file has more tiles than the ", count, " that it declares"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::map<DetourTags, AreaId>> DefineAreas(const DetourTiles& tiles, Areas& areas) {
  std::map<DetourTags, size_t> counts;
  for (const DetourTags tags : tiles.tags) ++counts[tags];
  for (const auto& connection : tiles.connections) counts.try_emplace(connection.tags, 0);
  std::map<uint8_t, DetourTags> commonest;
  for (const auto& [tags, count] : counts) {
    if (tags.flags == 0) continue;
    DetourTags& best = commonest.try_emplace(tags.area, tags).first->second;
    if (count > counts[best]) best = tags;
  }
  std::map<DetourTags, AreaId> ids;
  for (const auto& [tags, count] : counts) {
    std::string name =
        tags.area % (DT_MAX_AREAS - 1) == 0 ? "ground" : absl::StrCat("area_", tags.area);
    if (commonest[tags.area] != tags) absl::StrAppend(&name, "_flags_", tags.flags);
    const std::optional<AreaId> known = tags.flags == 0 ? kWall : areas.Find(name);
    const absl::StatusOr<AreaId> id = known ? *known : areas.Define({name, 1});
    if (!id.ok()) return id.status();
    ids[tags] = *id;
  }
  return ids;
}

absl::StatusOr<MeshMap> MapOfDetourFile(std::string_view bytes, const LoadOptions& options) {
  absl::StatusOr<MeshMap> map = BlankMesh(options);
  if (!map.ok()) return map;
  DetourTiles tiles;
  const bool single = IsDetourTile(bytes);
  absl::Status status = single ? AddDetourTile(bytes, tiles) : AddSet(bytes, options, tiles);
  status.Update(CheckMeshSize(tiles.faces.size(), options));
  if (!status.ok()) return status;
  absl::StatusOr<std::map<DetourTags, AreaId>> ids = DefineAreas(tiles, map->areas);
  if (!ids.ok()) return ids.status();

  map->faces = std::move(tiles.faces);
  for (size_t i = 0; i < map->faces.size(); ++i) map->faces[i].area = (*ids)[tiles.tags[i]];
  std::map<uint32_t, int> uses;
  for (auto& [link, tags, user_id] : tiles.connections) {
    link.id = absl::StrCat("link_", user_id);
    if (++uses[user_id] > 1) absl::StrAppend(&link.id, "_", uses[user_id]);
    link.area = map->areas[(*ids)[tags]].name;
    map->links.push_back(link);
  }
  map->baked_radius = tiles.agent_radius;
  if (tiles.agent_height > 0) map->agent_height = tiles.agent_height;
  map->lift = map->agent_height / 10;  // The file has no voxel height. This is the demo's.
  if (!single && RecordAt<SetHeader>(bytes, 0).tile_count > 1) {
    // Each tile worked out its own borders, in floats.
    const double width = RecordAt<SetHeader>(bytes, 0).parameters.tileWidth * 1e-4;
    map->seam_width = width > 0 ? std::min(width, map->agent_height / 100) : 0;
    map->seam_height = SeamHeight(tiles.step_height, map->agent_height);
  }
  return map;
}

}  // namespace

bool IsDetourFile(const File& file) {
  return file.content.starts_with("TESM") || IsDetourTile(file.content);
}

absl::StatusOr<MeshMap> ReadDetourSet(const File& file, const LoadOptions& options) {
  absl::StatusOr<MeshMap> map = MapOfDetourFile(file.content, options);
  if (!map.ok()) return InFile(file, map.status());
  return map;
}

}  // namespace wend
