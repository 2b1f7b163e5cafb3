#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "formats/meshes/bake_options.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {

inline constexpr int kBakeTileVoxels = 128;

// How far past its sides a tile must look.
int BakeBorderVoxels(const BakeOptions& bake);

// A square of a level, with the triangles that reach it or its border.
struct BakeTile {
  Point origin;  // Where tile (0, 0) has its least corner, below all of the level.
  int64_t column;
  int64_t row;
  std::span<const Triangle* const> triangles;
};

// Runs Recast's pipeline on one tile, as its demo does, and appends the polygons that it makes.
absl::Status AddBakedFaces(const BakeTile& tile, const BakeOptions& bake,
                           std::vector<MeshFace>& faces);

}  // namespace wend
