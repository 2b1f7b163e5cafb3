#pragma once

#include <memory>
#include <span>
#include <vector>

#include "routing/navigator.h"
#include "routing/path.h"
#include "routing/router.h"
#include "worlds/mesh/mesh_map.h"

// Meshes in tests have z up, as the engine does.
namespace wend {

// A flat rectangle.
MeshFace Slab(double x0, double y0, double x1, double y1, double height = 0, AreaId area = kGround);

// A rectangle that rises along x.
MeshFace Ramp(double x0, double y0, double x1, double y1, double height0, double height1);

Obstacle Crate(const char* id, Point min, Point max);

// A world that tests edit and ask.
class TestWorld {
 public:
  enum class Indexes { kNone, kBuilt };

  explicit TestWorld(std::shared_ptr<const World> world, Indexes indexes = Indexes::kNone);
  explicit TestWorld(const MeshMap& map, Indexes indexes = Indexes::kNone);

  const World& world() const { return navigator_->world(); }
  const Navigator& navigator() const { return *navigator_; }
  std::shared_ptr<const Router> RouterFor(const Mover& mover = {}) const;

  void Apply(const std::vector<Edit>& edits);
  // With Indexes::kBuilt, the first query for a mover waits for its index.
  Path Find(const PathQuery& query) const;
  Path Find(Point start, Point goal, const Mover& mover = {}) const;

 private:
  std::unique_ptr<Routing> routing_;
  std::shared_ptr<const Navigator> navigator_;
};

}  // namespace wend
