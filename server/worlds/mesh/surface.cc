#include "worlds/mesh/surface.h"

#include <algorithm>
#include <cmath>

namespace wend::mesh {
namespace {

uint64_t ColumnsOf(const LatticeBox& box) { return box.high.x - box.low.x + 1; }

absl::StatusOr<Box> BoundsOf(const MeshMap& map) {
  constexpr double kFarthest = 1e9;
  Box bounds;
  bool sound = true;
  const auto check = [&sound](Point p) {
    sound = sound && IsFinite(p) &&
            std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) <= kFarthest;
  };
  for (const MeshFace& face : map.faces) {
    std::ranges::for_each(face.corners, check);
    for (const Triangle& triangle : face.detail) std::ranges::for_each(triangle, check);
    for (const Point corner : face.corners) bounds.Include(corner);
  }
  if (!sound) return absl::InvalidArgumentError("a coordinate is not a number from -1e9 to 1e9");
  if (bounds.empty()) return absl::InvalidArgumentError("there is no face to walk on");
  return bounds;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Surface>> Surface::Create(const MeshMap& map) {
  const absl::StatusOr<Box> bounds = BoundsOf(map);
  if (!bounds.ok()) return bounds.status();
  // Only a mesh that lies over itself a hundred times needs a second try.
  for (int coarseness = 0;; coarseness += 3) {
    std::shared_ptr<Surface> surface(new Surface(map, *bounds, coarseness));
    if (surface->faces_.empty()) {
      return absl::InvalidArgumentError(
          "no face has an area as seen from above: is the right axis up?");
    }
    if (surface->RankPlaces()) return surface;
  }
}

Surface::Surface(const MeshMap& map, const Box& bounds, int coarseness)
    : frame_(bounds, coarseness),
      bounds_(bounds),
      baked_radius_(map.baked_radius),
      lift_(map.lift),
      agent_height_(map.agent_height) {
  reliefs_.reserve(map.faces.size());
  for (const MeshFace& face : map.faces) {
    const Relief& relief = reliefs_.emplace_back(face, frame_.tolerance());
    bounds_.min.z = std::min(bounds_.min.z, relief.lowest());
    bounds_.max.z = std::max(bounds_.max.z, relief.highest());
  }
  const Welded welded = Weld(map, reliefs_, frame_);
  std::vector<LatticeBox> boxes;
  for (const FacePart& part : welded.parts) {
    AddFace(part, map.faces[part.source].area, welded.twins);
    boxes.push_back(faces_.back().bounds);
  }
  tree_ = BoxTree(boxes);
  FindVertices();
}

void Surface::AddFace(const FacePart& part, AreaId area, std::span<const uint32_t> twins) {
  const auto first = static_cast<uint32_t>(edges_.size());
  const auto count = static_cast<uint32_t>(part.knots.size());
  const auto number = static_cast<uint32_t>(faces_.size());
  const auto at = [&](uint32_t i) { return part.knots[i % count].at; };
  const auto turns = [&](uint32_t i) {
    return Cross(at(i) - at(i + count - 1), at(i + 1) - at(i)) != 0;
  };
  Face& face = faces_.emplace_back(Face{{}, first, count, part.source, area});
  uint32_t run = count - 1;
  while (!turns(run)) --run;
  for (uint32_t i = 0; i < count; ++i) {
    if (turns(i)) run = i;
    edges_.push_back(
        {at(i), first + (i + 1) % count, twins[first + i], number, first + run, kNone});
    points_.push_back(Lift(number, frame_.ToWorld(at(i))));
    face.bounds.Include(at(i));
    if (area == kWall) continue;
    const auto twice_area = static_cast<double>(Cross(at(i) - at(0), at(i + 1) - at(0)));
    walkable_area_ += twice_area / 2 * frame_.unit() * frame_.unit();
  }
  areas_.set(area);
}

// The edges round a vertex are walked from the one that follows a wall, if there is a wall.
void Surface::FindVertices() {
  const auto claim = [this](uint32_t vertex) {
    ForEachEdgeFrom(vertex, [&](uint32_t edge) { edges_[edge].vertex = vertex; });
  };
  for (const Edge& edge : edges_) {
    if (edge.twin == kNone) claim(edge.next);
  }
  for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
    if (edges_[edge].vertex == kNone) claim(edge);
  }
}

bool Surface::RankPlaces() {
  NodeId next = edges_.size();
  for (const Face& face : faces_) {
    first_names_.push_back(next);
    next += ColumnsOf(face.bounds) * (face.bounds.high.y - face.bounds.low.y + 1);
    if (next >> 63 != 0) return false;
  }
  return true;
}

NodeId Surface::NameOf(uint32_t face, Lattice at) const {
  for (const Edge& edge : EdgesOf(face)) {
    if (edge.from == at) return edge.vertex;
  }
  const LatticeBox& bounds = faces_[face].bounds;
  return first_names_[face] + (at.y - bounds.low.y) * ColumnsOf(bounds) + (at.x - bounds.low.x);
}

Surface::Place Surface::PlaceOf(NodeId node) const {
  if (node < edges_.size()) return {edges_[node].face, edges_[node].from};
  const auto face = static_cast<uint32_t>(std::ranges::upper_bound(first_names_, node) -
                                          first_names_.begin() - 1);
  const LatticeBox& bounds = faces_[face].bounds;
  const uint64_t rank = node - first_names_[face];
  return {face, bounds.low + Lattice{static_cast<int32_t>(rank % ColumnsOf(bounds)),
                                     static_cast<int32_t>(rank / ColumnsOf(bounds))}};
}

}  // namespace wend::mesh
