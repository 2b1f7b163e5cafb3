#include "tests/bench/detour_crowd.h"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <utility>

namespace wend::bench {
namespace {

// Recast's form of a mesh: each polygon is its four corners, and then its four neighbours.
struct QuadMesh {
  std::vector<uint16_t> vertices;
  std::vector<uint16_t> polygons;
};

QuadMesh QuadsOf(std::span<const Paving> floor) {
  constexpr uint16_t kNoNeighbour = 0xffff;
  QuadMesh mesh;
  std::map<std::pair<int, int>, uint16_t> vertices;
  std::map<std::pair<uint16_t, uint16_t>, size_t> sides;
  for (const auto [x0, z0, x1, z1] : floor) {
    const size_t first = mesh.polygons.size();
    for (const auto& corner : {std::pair(x0, z0), {x0, z1}, {x1, z1}, {x1, z0}}) {
      const auto [vertex, added] = vertices.try_emplace(corner, vertices.size());
      mesh.polygons.push_back(vertex->second);
      if (!added) continue;
      for (const int coordinate : {corner.first, 0, corner.second})
        mesh.vertices.push_back(coordinate);
    }
    mesh.polygons.resize(first + 8, kNoNeighbour);
    for (size_t i = 0; i < 4; ++i) {
      const uint16_t from = mesh.polygons[first + i];
      const uint16_t to = mesh.polygons[first + (i + 1) % 4];
      sides[{from, to}] = first + 4 + i;
      const auto twin = sides.find({to, from});
      if (twin == sides.end()) continue;
      mesh.polygons[first + 4 + i] = twin->second / 8;
      mesh.polygons[twin->second] = first / 8;
    }
  }
  return mesh;
}

}  // namespace

DetourCrowd::DetourCrowd(std::span<const Paving> floor, int agents, float radius)
    : radius_(radius), mesh_(dtAllocNavMesh(), dtFreeNavMesh), crowd_(dtAllocCrowd(), dtFreeCrowd) {
  const QuadMesh quads = QuadsOf(floor);
  const std::vector<uint16_t> flags(floor.size(), 1);
  const std::vector<uint8_t> areas(floor.size());
  dtNavMeshCreateParams params = {};
  params.verts = quads.vertices.data();
  params.vertCount = static_cast<int>(quads.vertices.size() / 3);
  params.polys = quads.polygons.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = static_cast<int>(floor.size());
  params.nvp = 4;
  std::ranges::fill(params.bmax, std::ranges::max(quads.vertices));
  params.walkableHeight = 2;
  params.walkableRadius = radius;
  params.walkableClimb = params.cs = params.ch = 1;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size) ||
      dtStatusFailed(mesh_->init(data, size, DT_TILE_FREE_DATA)) ||
      !crowd_->init(agents, radius, mesh_.get())) {
    throw std::runtime_error("Detour refused the mesh");
  }
  dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
  avoidance.velBias = 0.5F;
  avoidance.adaptiveDivs = 7;
  avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
  crowd_->setObstacleAvoidanceParams(0, &avoidance);
}

void DetourCrowd::Add(const Vector3& start, const Vector3& goal, float speed) {
  dtCrowdAgentParams params = {};
  params.radius = radius_;
  params.height = 2;
  params.maxAcceleration = 8;
  params.maxSpeed = speed;
  params.collisionQueryRange = radius_ * 12;
  params.pathOptimizationRange = radius_ * 30;
  params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                       DT_CROWD_OBSTACLE_AVOIDANCE;
  const int agent = crowd_->addAgent(start.data(), &params);
  dtPolyRef polygon = 0;
  Vector3 nearest = {};
  crowd_->getNavMeshQuery()->findNearestPoly(goal.data(), crowd_->getQueryExtents(),
                                             crowd_->getFilter(0), &polygon, nearest.data());
  if (!crowd_->requestMoveTarget(agent, polygon, nearest.data())) {
    throw std::runtime_error("DetourCrowd refused an order");
  }
}

void DetourCrowd::Step(float seconds) { crowd_->update(seconds, nullptr); }

Vector3 DetourCrowd::PositionOf(int agent) const {
  return std::to_array(crowd_->getAgent(agent)->npos);
}

}  // namespace wend::bench
