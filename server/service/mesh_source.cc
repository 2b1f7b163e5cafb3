#include "service/mesh_source.h"

#include "formats/meshes/level.h"

namespace wend {

void ReadMeshOptions(const v1::CreateWorldRequest& request, LoadOptions& options) {
  options.is_navmesh = request.is_navmesh();
  options.up_axis = request.up_axis() == v1::UP_AXIS_Z ? UpAxis::kZ : UpAxis::kY;
  const v1::BakeOptions& bake = request.bake();
  options.seam_height = bake.step_height();
  if (bake.has_agent_radius()) options.bake.agent_radius = bake.agent_radius();
  if (bake.has_agent_height()) options.bake.agent_height = bake.agent_height();
  if (bake.has_step_height()) options.bake.step_height = bake.step_height();
  if (bake.has_slope_degrees()) options.bake.slope_degrees = bake.slope_degrees();
  if (bake.has_voxel_size()) options.bake.voxel_size = bake.voxel_size();
  if (bake.has_voxel_height()) options.bake.voxel_height = bake.voxel_height();
}

absl::StatusOr<std::shared_ptr<const World>> BuildMesh(const v1::Triangles& triangles,
                                                       const LoadOptions& options) {
  if (triangles.vertices_size() % 3 != 0 || triangles.indexes_size() % 3 != 0) {
    return absl::InvalidArgumentError(
        "triangles need three numbers a vertex, and three indexes each");
  }
  Level level = {.corners = {triangles.indexes().begin(), triangles.indexes().end()}};
  level.sizes.assign(level.corners.size() / 3, 3);
  for (int i = 0; i < triangles.vertices_size(); i += 3) {
    level.vertices.push_back(
        {triangles.vertices(i), triangles.vertices(i + 1), triangles.vertices(i + 2)});
  }
  return MakeLevelWorld(level, options);
}

}  // namespace wend
