#include "tests/bench/detour_peer.h"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <optional>
#include <random>

#include "tests/bench/detour_tiles.h"

namespace wend::bench {

struct DetourPeer::Parts {
  static constexpr int kLongest = 8192;

  // Fills `corners` and `entered`, and returns how many there are.
  int Straighten(const Trip& trip, int options) {
    const std::array<float, 3> start = ToDetour(trip.start);
    const std::array<float, 3> goal = ToDetour(trip.goal);
    constexpr std::array<float, 3> kReach = {2, 4, 2};
    dtPolyRef from = 0;
    dtPolyRef to = 0;
    query.findNearestPoly(start.data(), kReach.data(), &filter, &from, nullptr);
    query.findNearestPoly(goal.data(), kReach.data(), &filter, &to, nullptr);
    int length = 0;
    query.findPath(from, to, start.data(), goal.data(), &filter, corridor.data(), &length,
                   kLongest);
    if (length == 0 || corridor[length - 1] != to) return 0;
    int count = 0;
    query.findStraightPath(start.data(), goal.data(), corridor.data(), length, corners[0].data(),
                           nullptr, entered.data(), &count, kLongest, options);
    return count;
  }

  Point Corner(int i) const { return {corners[i][0], corners[i][2], corners[i][1]}; }

  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  std::optional<DetourCache> cache;
  dtObstacleRef crate = 0;
  std::array<dtPolyRef, kLongest> corridor;
  std::array<std::array<float, 3>, kLongest> corners;
  std::array<dtPolyRef, kLongest> entered;
};

DetourPeer::DetourPeer(const HillTown& level, Kind kind) : parts_(std::make_unique<Parts>()) {
  if (kind == Kind::kTileCache) {
    parts_->cache.emplace(level, parts_->mesh);
  } else {
    BakeDetourMesh(level, kind == Kind::kMarshy ? level.marshes : std::vector<Box>(), parts_->mesh);
  }
  parts_->filter.setAreaCost(1, kMarshCost);
  parts_->query.init(&parts_->mesh, 65535);
}

DetourPeer::~DetourPeer() = default;

std::string DetourPeer::Save() const {
  const dtNavMesh& mesh = parts_->mesh;
  const auto bytes = [](const auto& value) {
    return std::string(reinterpret_cast<const char*>(&value), sizeof value);
  };
  std::string tiles;
  int count = 0;
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    const dtMeshTile* tile = mesh.getTile(i);
    if (tile->header == nullptr) continue;
    ++count;
    tiles += bytes(mesh.getTileRef(tile)) + bytes(tile->dataSize);
    tiles.append(reinterpret_cast<const char*>(tile->data), tile->dataSize);
  }
  return "TESM" + bytes(1) + bytes(count) + bytes(*mesh.getParams()) + tiles;
}

int DetourPeer::polygons() const {
  const dtNavMesh& mesh = parts_->mesh;
  int count = 0;
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    if (const dtMeshHeader* header = mesh.getTile(i)->header) count += header->polyCount;
  }
  return count;
}

std::vector<Trip> DetourPeer::RandomTrips(size_t count) const {
  static std::mt19937 random;  // Detour takes a plain function.
  random.seed(1);
  const auto any_point = [this] {
    std::array<float, 3> p;
    dtPolyRef polygon = 0;
    parts_->query.findRandomPoint(
        &parts_->filter, [] { return static_cast<float>(random() >> 8) * 0x1p-24F; }, &polygon,
        p.data());
    return Point{p[0], p[2], p[1]};
  };
  std::vector<Trip> trips;
  while (trips.size() < count) {
    const Trip trip = {any_point(), any_point()};
    if (parts_->Straighten(trip, 0) > 0) trips.push_back(trip);
  }
  return trips;
}

void DetourPeer::Find(const Trip& trip, bool heights, std::vector<Point>& points) const {
  points.clear();
  const int count = parts_->Straighten(trip, heights ? DT_STRAIGHTPATH_ALL_CROSSINGS : 0);
  for (int i = 0; i < count; ++i) {
    float* corner = parts_->corners[i].data();
    if (heights) parts_->query.getPolyHeight(parts_->entered[i], corner, &corner[1]);
    points.push_back(parts_->Corner(i));
  }
}

double DetourPeer::Cost(const Trip& trip) const {
  const int count = parts_->Straighten(trip, DT_STRAIGHTPATH_AREA_CROSSINGS);
  double cost = 0;
  for (int i = 0; i + 1 < count; ++i) {
    unsigned char area = 0;
    parts_->mesh.getPolyArea(parts_->entered[i], &area);
    cost += parts_->filter.getAreaCost(area) * Distance(parts_->Corner(i), parts_->Corner(i + 1));
  }
  return cost;
}

void DetourPeer::MoveCrate(const Box& crate) {
  dtTileCache& tiles = parts_->cache->tiles();
  tiles.removeObstacle(parts_->crate);
  tiles.addBoxObstacle(ToDetour(crate.min).data(), ToDetour(crate.max).data(), &parts_->crate);
  for (bool done = false; !done;) tiles.update(0, &parts_->mesh, &done);
}

}  // namespace wend::bench
