#include "formats/meshes/level.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/meshes/bake.h"
#include "worlds/mesh/polygon.h"

namespace wend {
namespace {

// A level has walls and ornament, and so many more faces than its navigation mesh.
constexpr size_t kLevelFacesPerPolygon = 8;
constexpr size_t kMostFaceCorners = 1024;

absl::Status CheckLevel(const Level& level) {
  for (const uint32_t corner : level.corners) {
    if (corner >= level.vertices.size()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "a face has the index ", corner, ", and there are ", level.vertices.size(), " vertices"));
    }
    if (!IsFinite(level.vertices[corner])) {
      return absl::InvalidArgumentError(
          absl::StrCat("vertex ", corner, " has a coordinate that is not a finite number"));
    }
  }
  if (level.sizes.empty()) return absl::InvalidArgumentError("there are no faces");
  if (std::ranges::max(level.sizes) > kMostFaceCorners) {
    return absl::InvalidArgumentError(
        absl::StrCat("a face has over ", kMostFaceCorners, " corners: export it as triangles"));
  }
  return absl::OkStatus();
}

// Calls visit(corners) for each face, in the engine's axes. Swapping two axes is a mirror, so the
// order is reversed to keep the top on top.
template <typename Visit>
void ForEachLevelFace(const Level& level, UpAxis up, const Visit& visit) {
  std::span<const uint32_t> rest = level.corners;
  std::vector<Point> corners;
  for (const uint32_t size : level.sizes) {
    corners.clear();
    for (const uint32_t corner : rest.first(size))
      corners.push_back(Upright(level.vertices[corner], up));
    if (up == UpAxis::kY) std::ranges::reverse(corners);
    visit(corners);
    rest = rest.subspan(size);
  }
}

}  // namespace

absl::Status CheckMeshSize(size_t faces, const LoadOptions& options) {
  if (faces <= options.max_polygons) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(
      "the mesh is past the limit of ", options.max_polygons, " polygons (--max_polygons)"));
}

absl::Status CheckLevelSize(size_t faces, const LoadOptions& options) {
  if (options.is_navmesh) return CheckMeshSize(faces, options);
  if (faces / kLevelFacesPerPolygon <= options.max_polygons) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat("the level has more faces than ",
                                                   kLevelFacesPerPolygon, " times the limit of ",
                                                   options.max_polygons, " (--max_polygons)"));
}

absl::StatusOr<MeshMap> BlankMesh(const LoadOptions& options) {
  if (!std::isfinite(options.bake.agent_height) || options.bake.agent_height <= 0) {
    return absl::InvalidArgumentError("agent_height must be a finite number above 0");
  }
  MeshMap map = {.up_axis = options.up_axis, .agent_height = options.bake.agent_height};
  for (const Area& area : options.areas) {
    if (const auto id = map.areas.Define(area); !id.ok()) return id.status();
  }
  return map;
}

absl::StatusOr<std::shared_ptr<const World>> MakeLevelWorld(const Level& level,
                                                            const LoadOptions& options) {
  absl::StatusOr<MeshMap> map = BlankMesh(options);
  absl::Status status = map.status();
  status.Update(CheckLevelSize(level.sizes.size(), options));
  status.Update(CheckLevel(level));
  if (!status.ok()) return status;
  if (options.is_navmesh) {
    if (!std::isfinite(options.seam_height) || options.seam_height < 0) {
      return absl::InvalidArgumentError("step_height must be a finite number from 0 up");
    }
    map->seam_height = options.seam_height;
    ForEachLevelFace(level, options.up_axis, [&](std::span<const Point> corners) {
      map->faces.push_back({.corners = {corners.begin(), corners.end()}});
    });
    return MakeMeshWorld(*map);
  }
  std::vector<Triangle> triangles;
  ForEachLevelFace(level, options.up_axis,
                   [&](std::span<const Point> corners) { mesh::Triangulate(corners, triangles); });
  status = Bake(triangles, options, *map);
  if (!status.ok()) return status;
  map->level = std::make_shared<const std::vector<Triangle>>(std::move(triangles));
  return MakeMeshWorld(*map);
}

}  // namespace wend
