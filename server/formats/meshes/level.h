#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/load_options.h"
#include "geometry/point.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {

// Polygons in a file's or a caller's own axes. The top of a floor is the side from which its
// corners run anticlockwise.
struct Level {
  std::vector<Point> vertices;
  std::vector<uint32_t> corners;  // Indexes into `vertices`, face after face.
  std::vector<uint32_t> sizes;    // How many corners each face has.
};

// RESOURCE_EXHAUSTED if a navigation mesh, or a level that is to become one, has too many faces.
absl::Status CheckMeshSize(size_t faces, const LoadOptions& options);
absl::Status CheckLevelSize(size_t faces, const LoadOptions& options);

// A map with no faces, and with the options' areas, axis and agent height.
absl::StatusOr<MeshMap> BlankMesh(const LoadOptions& options);

// The world whose surface is baked from `level`, or with `is_navmesh` is its faces as they are.
// INVALID_ARGUMENT if an index or a coordinate is bad, or nothing can be walked; CANCELLED if
// `options.progress` says to stop.
absl::StatusOr<std::shared_ptr<const World>> MakeLevelWorld(const Level& level,
                                                            const LoadOptions& options);

}  // namespace wend
