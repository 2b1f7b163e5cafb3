#pragma once

#include "worlds/graph/graph_world.h"
#include "worlds/optics.h"

namespace wend {

// Sight on a graph. A line that meets a room must run from room to joined room all the way. A node
// in an opaque area is a ball that reaches halfway to the next node.
class GraphOptics final : public Optics {
 public:
  // `world` must outlive this.
  explicit GraphOptics(const GraphWorld& world)
      : world_(world), opaque_nodes_(world.HasOpaqueNodes()) {}

  bool Clear(Point from, Point to, double eye_height) const override;

 private:
  bool KeepsToRooms(Point from, Point to) const;
  bool MeetsOpaqueNode(Point from, Point to) const;
  double RadiusOf(uint32_t node) const;

  const GraphWorld& world_;
  bool opaque_nodes_;
};

}  // namespace wend
