#include "tests/mesh/mesh_fixture.h"

#include <chrono>
#include <thread>
#include <utility>

namespace wend {

MeshFace Slab(double x0, double y0, double x1, double y1, double height, AreaId area) {
  MeshFace face = Ramp(x0, y0, x1, y1, height, height);
  face.area = area;
  return face;
}

MeshFace Ramp(double x0, double y0, double x1, double y1, double height0, double height1) {
  return {.corners = {{x0, y0, height0}, {x1, y0, height1}, {x1, y1, height1}, {x0, y1, height0}}};
}

Obstacle Crate(const char* id, Point min, Point max) { return {id, Zone::Around({min, max})}; }

TestWorld::TestWorld(std::shared_ptr<const World> world, Indexes indexes)
    : routing_(std::make_unique<Routing>(Routing::Options{
          .route_cache_bytes = 0,
          .index_memory_bytes = indexes == Indexes::kBuilt ? size_t{1} << 30 : 0})),
      navigator_(Navigator::Create(std::move(world), {}, *routing_).value()) {}

TestWorld::TestWorld(const MeshMap& map, Indexes indexes)
    : TestWorld(MakeMeshWorld(map).value(), indexes) {}

std::shared_ptr<const Router> TestWorld::RouterFor(const Mover& mover) const {
  return navigator_->RouterFor(mover, PathKind::kSmooth).value();
}

void TestWorld::Apply(const std::vector<Edit>& edits) {
  navigator_ = navigator_->Next(world().Edited(edits).value());
}

Path TestWorld::Find(const PathQuery& query) const {
  const std::shared_ptr<const Router> router = RouterFor(query.mover.value_or(Mover()));
  Job job;
  Path path;
  router->Find(query, job, path);
  if (navigator_->settled()) return path;
  while (!navigator_->settled()) std::this_thread::sleep_for(std::chrono::microseconds(200));
  router->Find(query, job, path);
  return path;
}

Path TestWorld::Find(Point start, Point goal, const Mover& mover) const {
  return Find({.start = start, .goal = goal, .mover = mover});
}

}  // namespace wend
