#include "worlds/mesh/sight_space.h"

#include <algorithm>

#include "worlds/corner_patches.h"

namespace wend::mesh {

std::vector<NodeId> SightSpace::Nodes() const {
  std::vector<NodeId> nodes;
  plan().ForEachRegion([&](uint32_t region) {
    for (const Corner& corner : plan().RegionAt(region).corners) nodes.push_back(corner.node);
  });
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

std::pair<const Corner*, uint32_t> SightSpace::CornerOf(NodeId node) const {
  std::pair<const Corner*, uint32_t> found = {nullptr, kNone};
  surface().ForEachFaceOf(node, [&](uint32_t face) {
    if (found.first != nullptr) return;
    for (auto [region, end] = plan().RegionsOf(face); region < end; ++region) {
      for (const Corner& corner : plan().RegionAt(region).corners) {
        if (corner.node == node) found = {&corner, region};
      }
    }
  });
  return found;
}

Box SightSpace::Attach(const Spot& spot, Direction /*direction*/, std::vector<Hop>& hops) const {
  return graph().Attach(spot, hops);
}

Box SightSpace::Expand(NodeId node, const Point* came_from, Direction /*direction*/,
                       std::vector<Hop>& hops) const {
  const auto [corner, region] = CornerOf(node);
  return corner == nullptr ? Box() : graph().Expand(*corner, region, came_from, hops);
}

double SightSpace::HopCost(const Spot& from, const Spot& to) const {
  return graph().HopCost(from, to);
}

float SightSpace::Lean(NodeId node, Point towards) const {
  const Corner* corner = CornerOf(node).first;
  return corner == nullptr ? 0 : graph().Lean(*corner, towards);
}

std::unique_ptr<PatchCutter> SightSpace::CutPatches(std::span<const Guest> guests,
                                                    Budget& budget) const {
  std::vector<uint32_t> regions;
  plan().ForEachRegion([&](uint32_t region) { regions.push_back(region); });
  return CutCornerPatches(
      plan(), regions, [](const Spot& spot) { return spot.piece; }, unit_cost(), guests, budget);
}

void SightSpace::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                      DrawStyle style, double cost_before, Polyline& line) const {
  const size_t first = line.points.size();
  line.Append(start.point, cost_before);
  for (size_t i = 0; i <= nodes.size(); ++i) {
    const Point point = i < nodes.size() ? PointOf(nodes[i]) : goal.point;
    const double cost = line.costs.back() + Estimate(line.points.back(), point);
    line.Extend(first, point, cost, straightness());
  }
  const bool flat = surface().bounds().min.z == surface().bounds().max.z;
  if (style.kind == PathKind::kSteps || !(style.corners_only || flat)) {
    Retrace(start, first, style, line);
  }
}

}  // namespace wend::mesh
