#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "worlds/mesh/box_tree.h"
#include "worlds/mesh/frame.h"
#include "worlds/mesh/mesh_map.h"
#include "worlds/mesh/relief.h"
#include "worlds/mesh/weld.h"

namespace wend::mesh {

// A mesh as it was loaded, before any edit: exactly convex faces that meet edge to edge, numbered
// so that neighbours are close. Immutable, and shared by every version and copy of a world.
class Surface {
 public:
  // Runs anticlockwise round its face, from `from` to the start of `next`.
  struct Edge {
    Lattice from;
    uint32_t next;
    uint32_t twin;  // The same edge in the face beyond, or kNone at a wall.
    uint32_t face;
    uint32_t run;     // The first of the face's edges that lie in line with this one.
    uint32_t vertex;  // Stands for all edges that start at `from` and are joined round it.
  };

  struct Face {
    LatticeBox bounds;
    uint32_t first_edge;
    uint32_t edge_count;
    uint32_t relief;
    AreaId area;
  };

  static absl::StatusOr<std::shared_ptr<const Surface>> Create(const MeshMap& map);

  const Frame& frame() const { return frame_; }
  const Box& bounds() const { return bounds_; }
  const BoxTree& tree() const { return tree_; }  // Of the faces.
  const AreaSet& areas() const { return areas_; }
  double walkable_area() const { return walkable_area_; }
  double baked_radius() const { return baked_radius_; }
  double lift() const { return lift_; }
  double agent_height() const { return agent_height_; }

  std::span<const Face> faces() const { return faces_; }
  const Edge& edge(uint32_t edge) const { return edges_[edge]; }
  std::span<const Edge> EdgesOf(uint32_t face) const {
    return {&edges_[faces_[face].first_edge], faces_[face].edge_count};
  }
  Lattice EndOf(const Edge& edge) const { return edges_[edge.next].from; }
  const Relief& ReliefOf(uint32_t face) const { return reliefs_[faces_[face].relief]; }

  bool Contains(uint32_t face, Lattice at) const {
    int64_t outside = 0;
    Lattice from = EdgesOf(face).back().from;
    for (const Edge& edge : EdgesOf(face)) {
      outside |= Cross(edge.from - from, at - from);
      from = edge.from;
    }
    return outside >= 0;
  }

  // The point of the ground of `face` that is over or under `point`.
  Point Lift(uint32_t face, Point point) const {
    return {point.x, point.y, ReliefOf(face).HeightAt(point)};
  }

  // Calls visit(edge) for each edge whose `vertex` is this one.
  template <typename Visit>
  void ForEachEdgeFrom(uint32_t vertex, const Visit& visit) const {
    uint32_t edge = vertex;
    do {
      visit(edge);
      if (edges_[edge].twin == kNone) return;
      edge = edges_[edges_[edge].twin].next;
    } while (edge != vertex);
  }

  // Names a place in the bounds of a face for good: a vertex by its number, and any other by its
  // rank among all such places. `face` and `at` can be read back from the name.
  NodeId NameOf(uint32_t face, Lattice at) const;
  struct Place {
    uint32_t face;
    Lattice at;
  };
  Place PlaceOf(NodeId node) const;
  // Calls visit(face) for each face that may hold the place as the face's own: one, but for a
  // vertex.
  template <typename Visit>
  void ForEachFaceOf(NodeId node, const Visit& visit) const {
    if (node >= edges_.size()) return visit(PlaceOf(node).face);
    ForEachEdgeFrom(node, [&](uint32_t edge) { visit(edges_[edge].face); });
  }
  Point PointOf(NodeId node) const {
    if (node < points_.size()) return points_[node];
    const Place place = PlaceOf(node);
    return Lift(place.face, frame_.ToWorld(place.at));
  }

 private:
  Surface(const MeshMap& map, const Box& bounds, int coarseness);

  void AddFace(const FacePart& part, AreaId area, std::span<const uint32_t> twins);
  void FindVertices();
  bool RankPlaces();  // False if there are too many for a NodeId.

  Frame frame_;
  Box bounds_;
  double baked_radius_;
  double lift_;
  double agent_height_;
  double walkable_area_ = 0;
  AreaSet areas_;
  std::vector<Face> faces_;
  std::vector<Edge> edges_;
  std::vector<Point> points_;  // Where each edge starts.
  std::vector<Relief> reliefs_;
  std::vector<NodeId> first_names_;  // For each face.
  BoxTree tree_;
};

}  // namespace wend::mesh
