#include "tests/bench/detour_tiles.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <tuple>
#include <vector>

namespace wend::bench {
namespace {

constexpr float kVoxel = 0.3F;
constexpr float kVoxelHeight = 0.2F;
constexpr int kTileVoxels = 64;
constexpr int kBorderVoxels = 5;
constexpr float kTileWidth = kTileVoxels * kVoxel;
constexpr int kHeadroom = 10;  // In voxels, as are the next two.
constexpr int kClimb = 4;
constexpr int kRadius = 2;

int TilesAcross(const HillTown& level) {
  return static_cast<int>(std::ceil(level.side / kTileWidth));
}

void StartMesh(int tiles, dtNavMesh& mesh) {
  const auto most_tiles = static_cast<int>(std::bit_ceil<unsigned>(tiles));
  const dtNavMeshParams params = {
      {0, -6, 0}, kTileWidth, kTileWidth, most_tiles, (1 << 22) / most_tiles};
  mesh.init(&params);
}

// Calls use(x, y, context, ground) with the eroded open ground of each tile.
template <typename Use>
void ForEachTileGround(const HillTown& level, const Use& use) {
  const int across = TilesAcross(level);
  std::vector<std::vector<float>> numbers(across * across);
  const auto tile_of = [&](double at) {
    return std::clamp(static_cast<int>(at / kTileWidth), 0, across - 1);
  };
  for (const Triangle& triangle : level.triangles) {
    Box box;
    for (const Point corner : triangle) box.Include(corner);
    box = box.Grown(kBorderVoxels * kVoxel);
    for (int y = tile_of(box.min.y); y <= tile_of(box.max.y); ++y) {
      for (int x = tile_of(box.min.x); x <= tile_of(box.max.x); ++x) {
        for (const int i : {2, 1, 0})
          std::ranges::copy(ToDetour(triangle[i]), std::back_inserter(numbers[y * across + x]));
      }
    }
  }
  rcContext context(false);
  for (int tile = 0; tile < across * across; ++tile) {
    const int x = tile % across;
    const int y = tile / across;
    const int side = kTileVoxels + 2 * kBorderVoxels;
    const Point low = {x * kTileWidth - kBorderVoxels * kVoxel,
                       y * kTileWidth - kBorderVoxels * kVoxel, -6};
    rcHeightfield solid;
    rcCreateHeightfield(&context, solid, side, side, ToDetour(low).data(),
                        ToDetour(low + Point{side * kVoxel, side * kVoxel, 20}).data(), kVoxel,
                        kVoxelHeight);
    for (size_t first = 0; first < numbers[tile].size(); first += 9) {
      unsigned char area = RC_NULL_AREA;
      rcMarkWalkableTriangles(&context, 45, &numbers[tile][first], 3, std::array{0, 1, 2}.data(), 1,
                              &area);
      rcRasterizeTriangles(&context, &numbers[tile][first], &area, 1, solid, kClimb);
    }
    rcFilterLowHangingWalkableObstacles(&context, kClimb, solid);
    rcFilterLedgeSpans(&context, kHeadroom, kClimb, solid);
    rcFilterWalkableLowHeightSpans(&context, kHeadroom, solid);
    rcCompactHeightfield ground;
    rcBuildCompactHeightfield(&context, kHeadroom, kClimb, solid, ground);
    rcErodeWalkableArea(&context, kRadius, ground);
    use(x, y, context, ground);
  }
}

void AddTile(int x, int y, rcPolyMesh& polygons, const rcPolyMeshDetail& detail, dtNavMesh& mesh) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams params = {.verts = polygons.verts,
                                  .vertCount = polygons.nverts,
                                  .polys = polygons.polys,
                                  .polyFlags = polygons.flags,
                                  .polyAreas = polygons.areas,
                                  .polyCount = polygons.npolys,
                                  .nvp = polygons.nvp,
                                  .detailMeshes = detail.meshes,
                                  .detailVerts = detail.verts,
                                  .detailVertsCount = detail.nverts,
                                  .detailTris = detail.tris,
                                  .detailTriCount = detail.ntris,
                                  .tileX = x,
                                  .tileY = y,
                                  .walkableHeight = 2,
                                  .walkableRadius = 0.6F,
                                  .walkableClimb = 0.9F,
                                  .cs = kVoxel,
                                  .ch = kVoxelHeight,
                                  .buildBvTree = true};
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  unsigned char* data = nullptr;
  int size = 0;
  if (dtCreateNavMeshData(&params, &data, &size))
    mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr);
}

}  // namespace

void BakeDetourMesh(const HillTown& level, std::span<const Box> marshes, dtNavMesh& mesh) {
  StartMesh(TilesAcross(level) * TilesAcross(level), mesh);
  ForEachTileGround(level, [&](int x, int y, rcContext& context, rcCompactHeightfield& ground) {
    for (const Box& marsh : marshes) {
      rcMarkBoxArea(&context, ToDetour(marsh.min).data(), ToDetour(marsh.max).data(), 1, ground);
    }
    rcBuildDistanceField(&context, ground);
    rcBuildRegions(&context, ground, kBorderVoxels, 8 * 8, 20 * 20);
    rcContourSet contours;
    rcBuildContours(&context, ground, 1.3F, 40, contours);
    if (contours.nconts == 0) return;
    rcPolyMesh polygons;
    rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons);
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
    rcBuildPolyMeshDetail(&context, polygons, ground, 6 * kVoxel, kVoxelHeight, *detail);
    AddTile(x, y, polygons, *detail, mesh);
    rcFreePolyMeshDetail(detail);
  });
}

DetourCache::DetourCache(const HillTown& level, dtNavMesh& mesh) {
  const int most_tiles = 4 * TilesAcross(level) * TilesAcross(level);
  StartMesh(most_tiles, mesh);
  const dtTileCacheParams params = {{0, -6, 0}, kVoxel, kVoxelHeight, kTileVoxels, kTileVoxels, 2,
                                    0.6F,       0.9F,   1.3F,         most_tiles,  16};
  tiles_.init(&params, &allocator_, this, this);
  ForEachTileGround(level, [&](int x, int y, rcContext& context, rcCompactHeightfield& ground) {
    rcHeightfieldLayerSet layers;
    rcBuildHeightfieldLayers(&context, ground, kBorderVoxels, kHeadroom, layers);
    for (int i = 0; i < layers.nlayers; ++i) {
      const rcHeightfieldLayer& layer = layers.layers[i];
      dtTileCacheLayerHeader header = {DT_TILECACHE_MAGIC, DT_TILECACHE_VERSION, x, y, i};
      rcVcopy(header.bmin, layer.bmin);
      rcVcopy(header.bmax, layer.bmax);
      std::tie(header.hmin, header.hmax, header.width, header.height) =
          std::tie(layer.hmin, layer.hmax, layer.width, layer.height);
      std::tie(header.minx, header.maxx, header.miny, header.maxy) =
          std::tie(layer.minx, layer.maxx, layer.miny, layer.maxy);
      unsigned char* data = nullptr;
      int size = 0;
      dtBuildTileCacheLayer(this, &header, layer.heights, layer.areas, layer.cons, &data, &size);
      tiles_.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr);
    }
    tiles_.buildNavMeshTilesAt(x, y, &mesh);
  });
}

dtStatus DetourCache::compress(const unsigned char* from, int size, unsigned char* to, int /*room*/,
                               int* used) {
  std::copy_n(from, size, to);
  *used = size;
  return DT_SUCCESS;
}

void DetourCache::process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
                          unsigned short* flags) {
  std::fill_n(flags, params->polyCount, 1);
}

}  // namespace wend::bench
