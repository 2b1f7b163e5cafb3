#include "formats/meshes/bake_tile.h"

#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "absl/strings/str_cat.h"

namespace wend {
namespace {

// Options come as floats, so a whole number of voxels may be a hair off.
int VoxelsUp(double length, double voxel) {
  return static_cast<int>(std::ceil(length / voxel - 1e-4));
}
int VoxelsDown(double length, double voxel) { return static_cast<int>(length / voxel + 1e-4); }

// Recast works in floats with y up. Each tile has its own origin, so no precision is lost far out.
class TileBaker {
 public:
  TileBaker(const BakeTile& tile, const BakeOptions& bake)
      : tile_(tile),
        bake_(bake),
        border_(BakeBorderVoxels(bake)),
        height_(VoxelsUp(bake.agent_height, bake.voxel_height)),
        climb_(VoxelsDown(bake.step_height, bake.voxel_height)) {}

  absl::Status Run(std::vector<MeshFace>& faces) {
    Box bounds;
    for (const Triangle* triangle : tile_.triangles) {
      for (const Point corner : *triangle) bounds.Include(corner);
    }
    const double below = std::floor((bounds.min.z - tile_.origin.z) / bake_.voxel_height);
    floor_ = tile_.origin.z + below * bake_.voxel_height;
    const double rise = bounds.max.z - floor_ + bake_.voxel_height;
    if (rise / bake_.voxel_height > RC_SPAN_MAX_HEIGHT) {
      return Failure(
          absl::StrCat("is over ", RC_SPAN_MAX_HEIGHT, " voxels high: raise voxel_height"));
    }
    if (!Voxelise(rise) || !Outline()) return Failure("is too intricate: raise voxel_size");
    for (int polygon = 0; polygon < polygons_.npolys; ++polygon) faces.push_back(FaceOf(polygon));
    return absl::OkStatus();
  }

 private:
  // The corner of a voxel, counting from the tile's own. Neighbours give the very same numbers.
  Point VoxelCorner(int x, int y, int z) const {
    const auto along = [&](int64_t tile, int voxel) {
      return static_cast<double>(tile * kBakeTileVoxels + voxel) * bake_.voxel_size;
    };
    return {tile_.origin.x + along(tile_.column, x), tile_.origin.y + along(tile_.row, y),
            floor_ + z * bake_.voxel_height};
  }

  absl::Status Failure(const std::string& cause) const {
    const Point corner = VoxelCorner(0, 0, 0);
    return absl::InvalidArgumentError(
        absl::StrCat("seen from above, the level near (", corner.x, ", ", corner.y, ") ", cause));
  }

  bool Voxelise(double rise) {
    const Point origin = VoxelCorner(-border_, -border_, 0);
    const int side = kBakeTileVoxels + 2 * border_;
    const auto width = static_cast<float>(side * bake_.voxel_size);
    const std::array<float, 3> low = {};
    const std::array<float, 3> high = {width, static_cast<float>(rise), width};
    rcHeightfield solid;
    bool ok = rcCreateHeightfield(&context_, solid, side, side, low.data(), high.data(),
                                  static_cast<float>(bake_.voxel_size),
                                  static_cast<float>(bake_.voxel_height));
    for (const Triangle* triangle : tile_.triangles) {
      std::array<float, 9> numbers;
      for (int i = 0; i < 3; ++i) {
        const Point corner = (*triangle)[2 - i] - origin;
        numbers[3 * i] = static_cast<float>(corner.x);
        numbers[3 * i + 1] = static_cast<float>(corner.z);
        numbers[3 * i + 2] = static_cast<float>(corner.y);
      }
      constexpr std::array kCorners = {0, 1, 2};
      unsigned char area = RC_NULL_AREA;
      rcMarkWalkableTriangles(&context_, static_cast<float>(bake_.slope_degrees), numbers.data(), 3,
                              kCorners.data(), 1, &area);
      ok = ok && rcRasterizeTriangles(&context_, numbers.data(), &area, 1, solid, climb_);
    }
    if (!ok) return false;
    rcFilterLowHangingWalkableObstacles(&context_, climb_, solid);
    rcFilterLedgeSpans(&context_, height_, climb_, solid);
    rcFilterWalkableLowHeightSpans(&context_, height_, solid);
    return rcBuildCompactHeightfield(&context_, height_, climb_, solid, open_);
  }

  // The demo's settings, in voxels.
  bool Outline() {
    constexpr int kLeastRegion = 8 * 8;
    constexpr int kLeastUnmergedRegion = 20 * 20;
    constexpr float kEdgeError = 1.3F;
    constexpr int kLongestEdge = 40;
    constexpr int kMostCorners = 6;
    constexpr float kSampleSpacing = 6;
    rcContourSet contours;
    return rcErodeWalkableArea(&context_, VoxelsUp(bake_.agent_radius, bake_.voxel_size), open_) &&
           rcBuildDistanceField(&context_, open_) &&
           rcBuildRegions(&context_, open_, border_, kLeastRegion, kLeastUnmergedRegion) &&
           rcBuildContours(&context_, open_, kEdgeError, kLongestEdge, contours) &&
           (contours.nconts == 0 ||
            (rcBuildPolyMesh(&context_, contours, kMostCorners, polygons_) &&
             rcBuildPolyMeshDetail(&context_, polygons_, open_, kSampleSpacing * open_.cs, open_.ch,
                                   *detail_)));
  }

  MeshFace FaceOf(int polygon) const {
    MeshFace face;
    for (const unsigned short vertex :
         std::span(polygons_.polys + 2 * polygon * polygons_.nvp, polygons_.nvp)) {
      if (vertex == RC_MESH_NULL_IDX) break;
      const unsigned short* voxel = polygons_.verts + 3 * vertex;
      face.corners.push_back(VoxelCorner(voxel[0], voxel[2], voxel[1]));
    }
    // A polygon's detail starts with its corners. Recast lifts all of it by one voxel.
    const unsigned int* part = detail_->meshes + 4 * polygon;
    const Point origin = VoxelCorner(-border_, -border_, -1);
    const auto vertex = [&](unsigned char i) {
      const float* p = detail_->verts + 3 * (part[0] + i);
      return i < face.corners.size() ? face.corners[i] : origin + Point{p[0], p[2], p[1]};
    };
    for (unsigned int i = 0; i < part[3]; ++i) {
      const unsigned char* picks = detail_->tris + 4 * (part[2] + i);
      face.detail.push_back({vertex(picks[0]), vertex(picks[1]), vertex(picks[2])});
    }
    return face;
  }

  const BakeTile& tile_;
  const BakeOptions& bake_;
  int border_;
  int height_;  // Of the agent, in voxels.
  int climb_;
  double floor_ = 0;  // The height of the tile's lowest voxel.
  rcContext context_{false};
  rcCompactHeightfield open_;
  rcPolyMesh polygons_;
  std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail_{
      rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

int BakeBorderVoxels(const BakeOptions& bake) {
  return VoxelsUp(bake.agent_radius, bake.voxel_size) + 3;
}

absl::Status AddBakedFaces(const BakeTile& tile, const BakeOptions& bake,
                           std::vector<MeshFace>& faces) {
  return TileBaker(tile, bake).Run(faces);
}

}  // namespace wend
