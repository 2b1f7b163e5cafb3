#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "geometry/shared_tree.h"
#include "worlds/mesh/mesh_map.h"
#include "worlds/optics.h"
#include "worlds/world.h"

namespace wend::mesh {

// The indices of `triangles`, by their bounds.
SharedTree<uint32_t> TreeOfTriangles(std::span<const Triangle> triangles);

// Sight on a baked mesh: a ray against the triangles that it was baked from, and against obstacles.
// Opaque ground has no height, and stops any line that passes over it.
class LevelOptics final : public Optics {
 public:
  // The arguments must outlive this.
  LevelOptics(const World& world, std::span<const Triangle> triangles,
              const SharedTree<uint32_t>& tree, bool has_opaque_ground)
      : world_(world),
        triangles_(triangles),
        tree_(tree),
        bare_(has_opaque_ground ? world.Bare() : nullptr) {}

  bool Clear(Point from, Point to, double eye_height) const override;

 private:
  bool HitsLevel(Point from, Point to) const;
  bool CrossesOpaqueGround(Point from, Point to) const;

  const World& world_;
  std::span<const Triangle> triangles_;
  const SharedTree<uint32_t>& tree_;
  std::shared_ptr<const World> bare_;  // Null if no ground is opaque.
};

}  // namespace wend::mesh
