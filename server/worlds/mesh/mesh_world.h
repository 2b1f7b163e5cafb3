#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/lazy.h"
#include "worlds/mesh/floorplan.h"
#include "worlds/mesh/mesh_map.h"
#include "worlds/mesh/overlay.h"
#include "worlds/mesh/surface.h"
#include "worlds/world.h"

namespace wend::mesh {

// A surface that every version shares, under this version's edits.
class MeshWorld : public World {
 public:
  MeshWorld(const MeshMap& map, std::shared_ptr<const Surface> surface);

  const Surface& surface() const { return whole_->surface(); }
  const Overlay& overlay() const { return overlay_; }

  // The plan of the surface as it was loaded.
  const Floorplan& whole() const { return *whole_; }
  // Where `body` can be. `previous`, if not null, is the same body's plan in another version.
  std::shared_ptr<const Floorplan> PlanFor(const Body& body, const Floorplan* previous) const;
  // The least and most that `body` pays for ground that may be here.
  std::pair<double, double> CostRange(const Body& body) const;

  WorldKind kind() const override { return WorldKind::kMesh; }
  UpAxis up_axis() const override { return up_axis_; }
  Box bounds() const override { return surface().bounds(); }
  double walkable_area() const override { return surface().walkable_area(); }
  double default_radius() const override { return surface().baked_radius(); }
  double DefaultSnapDistance(const Body& /*body*/) const override { return 2; }
  std::optional<AreaId> AreaUnder(Point point) const override;
  std::unique_ptr<const Optics> MakeOptics() const override;
  std::shared_ptr<const Space> MakeSpace(const Body& body, const Space* previous) const override;
  bool OpenedSince(const World& other, const Body& body, std::vector<Box>& boxes) const override;
  std::vector<Zone> Surround(const Obstacle& obstacle, const Body& body) const override;

 private:
  void Simplify(Body& body) const override;
  std::shared_ptr<World> Clone() const override { return std::make_shared<MeshWorld>(*this); }
  void PaintGround(const Zone& zone, AreaId area) override;
  void Cover(const std::shared_ptr<const Obstacle>& obstacle) override;
  void Uncover(const Obstacle& obstacle) override { overlay_.Uncover(obstacle.zone); }
  void UncoverAll() override { overlay_.UncoverAll(); }

  // How far `body` keeps from walls, in world units.
  double MarginOf(const Body& body) const;

  std::shared_ptr<const Floorplan> whole_;
  std::shared_ptr<const std::vector<Triangle>> level_;  // Null unless the world was baked.
  std::shared_ptr<const Lazy<SharedTree<uint32_t>>> level_tree_ =
      std::make_shared<Lazy<SharedTree<uint32_t>>>();
  Overlay overlay_;
  AreaSet used_;  // By the surface, or by paint at any time.
  UpAxis up_axis_;
};

}  // namespace wend::mesh
