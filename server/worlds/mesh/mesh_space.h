#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "worlds/mesh/floorplan.h"
#include "worlds/mesh/mesh_world.h"
#include "worlds/mesh/region_costs.h"
#include "worlds/space.h"

namespace wend::mesh {

// Standing and walking on a mesh. A spot's piece is a region of the body's floorplan.
class MeshSpace : public Space {
 public:
  MeshSpace(std::shared_ptr<const MeshWorld> world, const Body& body, const Space* previous);

  std::optional<Spot> Stand(Point point) const override;
  std::vector<Spot> TwinsOf(const Spot& spot) const override;
  std::optional<Point> Ground(Point point) const override;
  void RenumberedSince(const Space& old, std::vector<Box>& boxes) const override {
    plan_->RenumberedSince(*PlanOf(&old), boxes);
  }
  void Survey(Point point, double reach, Surveyor surveyor) const override;
  bool MaySnap(Point from, const Spot& to) const override;
  double tolerance() const override { return surface().frame().tolerance(); }
  uint32_t IslandOf(const Spot& spot) const override { return plan_->IslandOf(spot.piece); }
  bool FindsAWay(const Spot& from, const Spot& to) const override {
    return plan_->FindsAWay(from, to);
  }
  Stride Walk(const Spot& from, Point towards) const override;
  void Pieces(const Box& bounds, std::vector<Zone>& pieces) const override;
  Point PointOf(NodeId node) const final { return surface().PointOf(node); }
  std::optional<Spot> SpotOf(NodeId node) const override;
  double Estimate(Point from, Point to) const override {
    return rates_.least() * Distance(from, to);
  }

 protected:
  const Surface& surface() const { return plan_->surface(); }
  const Floorplan& plan() const { return *plan_; }
  const RegionCosts& rates() const { return rates_; }

  // A bend of less than a float step is needless.
  double straightness() const { return tolerance() / 4; }

  // Whether a stride ended at `to`, and not on another floor or across a pinch from it.
  bool Reaches(const Stride& stride, const Spot& to) const;
  // The cost of the straight line, or infinity if it is blocked by more than the tolerance.
  double LineCost(const Spot& from, const Spot& to) const;

  // Draws again the part of `line` from point `first`, which is `start`, with the costs of the
  // ground and the points that `style` adds between its corners.
  void Retrace(const Spot& start, size_t first, DrawStyle style, Polyline& line) const;

 private:
  static const Floorplan* PlanOf(const Space* space);

  std::shared_ptr<const MeshWorld> world_;
  std::shared_ptr<const Floorplan> plan_;
  RegionCosts rates_;
};

}  // namespace wend::mesh
