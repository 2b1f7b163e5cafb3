#include "formats/meshes/bake.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/meshes/bake_tile.h"
#include "formats/meshes/bake_tiles.h"

namespace wend {
namespace {

// The triangles that reach each tile or its border, by row and column.
using TileLists = std::map<std::pair<int64_t, int64_t>, std::vector<const Triangle*>>;

absl::StatusOr<TileLists> SortIntoTiles(std::span<const Triangle> triangles, Point origin,
                                        const LoadOptions& options) {
  const double side = kBakeTileVoxels * options.bake.voxel_size;
  const double border = BakeBorderVoxels(options.bake) * options.bake.voxel_size;
  const double most_tiles =
      std::max(options.max_cells / (kBakeTileVoxels * kBakeTileVoxels), int64_t{16});
  // Huge triangles are listed in many tiles.
  double listings_left = 16 * static_cast<double>(triangles.size()) + 1024 * most_tiles;
  TileLists tiles;
  for (const Triangle& triangle : triangles) {
    Box box;
    for (const Point corner : triangle) box.Include(corner - origin);
    box = box.Grown(border);
    const Point low = {std::floor(std::max(box.min.x, 0.) / side),
                       std::floor(std::max(box.min.y, 0.) / side)};
    const Point high = {std::floor(box.max.x / side), std::floor(box.max.y / side)};
    const double count = (high.x - low.x + 1) * (high.y - low.y + 1);
    listings_left -= count;
    if (std::max(count, static_cast<double>(tiles.size())) > most_tiles || listings_left < 0 ||
        std::max(high.x, high.y) > 1e9) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "at a voxel_size of ", options.bake.voxel_size, " the level is past the limit of ",
          options.max_cells,
          " cells (--max_cells): if its unit is not the metre, scale the bake options"));
    }
    for (auto row = static_cast<int64_t>(low.y); row <= static_cast<int64_t>(high.y); ++row) {
      for (auto column = static_cast<int64_t>(low.x); column <= static_cast<int64_t>(high.x);
           ++column) {
        tiles[{row, column}].push_back(&triangle);
      }
    }
  }
  return tiles;
}

absl::Status CheckBakeOptions(const BakeOptions& bake) {
  absl::Status status;
  const auto check = [&status](const char* name, double value, double least, double most) {
    if (value >= least && value <= most) return;
    status.Update(absl::InvalidArgumentError(absl::StrCat(
        "the bake option ", name, " must be from ", least, " to ", most, ", not ", value)));
  };
  check("voxel_size", bake.voxel_size, 1e-6, 1e6);
  check("voxel_height", bake.voxel_height, 1e-6, 1e6);
  check("slope_degrees", bake.slope_degrees, 1, 89);
  // Recast counts these in voxels, in a byte.
  check("agent_radius", bake.agent_radius, 0, 100 * bake.voxel_size);
  check("agent_height", bake.agent_height, 2.01 * bake.voxel_height, 250 * bake.voxel_height);
  check("step_height", bake.step_height, 0, 250 * bake.voxel_height);
  return status;
}

absl::Status BakeLevel(std::span<const Triangle> triangles, const LoadOptions& options,
                       MeshMap& map) {
  Box bounds;
  for (const Triangle& triangle : triangles) {
    for (const Point corner : triangle) bounds.Include(corner);
  }
  const absl::StatusOr<TileLists> lists = SortIntoTiles(triangles, bounds.min, options);
  if (!lists.ok()) return lists.status();
  std::vector<BakeTile> tiles;
  for (const auto& [place, listed] : *lists)
    tiles.push_back({bounds.min, place.second, place.first, listed});
  return BakeTiles(tiles, options, map.faces);
}

}  // namespace

absl::Status Bake(std::span<const Triangle> triangles, const LoadOptions& options, MeshMap& map) {
  if (absl::Status status = CheckBakeOptions(options.bake); !status.ok()) return status;
  if (options.baked != nullptr && !options.baked->empty()) {
    map.faces = *options.baked;
  } else {
    if (absl::Status status = BakeLevel(triangles, options, map); !status.ok()) return status;
    if (options.baked != nullptr) *options.baked = map.faces;
  }
  if (map.faces.empty()) {
    return absl::InvalidArgumentError(
        "the bake found nothing to walk on: check which axis is up, that floors face up, and that "
        "the agent's size suits the level's units; if the faces are a navmesh already, set "
        "is_navmesh");
  }
  map.baked_radius = options.bake.agent_radius;
  map.lift = options.bake.voxel_height;
  map.seam_height = SeamHeight(options.bake.step_height, options.bake.agent_height);
  return absl::OkStatus();
}

}  // namespace wend
