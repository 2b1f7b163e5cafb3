#include "worlds/mesh/sight_space.h"

#include <algorithm>

#include "worlds/corner_patches.h"
#include "worlds/mesh/arc.h"
#include "worlds/mesh/skim.h"
#include "worlds/mesh/spots.h"
#include "worlds/mesh/walls.h"

namespace wend::mesh {

std::vector<NodeId> SightSpace::Nodes() const {
  std::vector<NodeId> nodes;
  plan().ForEachRegion([&](uint32_t region) {
    for (const Corner& corner : plan().RegionAt(region).corners) nodes.push_back(corner.node);
  });
  std::ranges::sort(nodes);
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
  return nodes;
}

// Cutting a face can leave a corner, a rounding deep, anywhere on its walls. So these are the
// corners of every face that the bounds meet.
bool SightSpace::NodesIn(const Box& bounds, std::vector<NodeId>& nodes) const {
  const auto first = static_cast<ptrdiff_t>(nodes.size());
  plan().ForEachRegionNear(surface().frame().ToLattice(bounds), [&](uint32_t region) {
    for (const Corner& corner : plan().RegionAt(region).corners) nodes.push_back(corner.node);
  });
  std::sort(nodes.begin() + first, nodes.end());
  nodes.erase(std::unique(nodes.begin() + first, nodes.end()), nodes.end());
  return true;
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

// An obstacle that touches a corner parts it into sides. A cheapest path can pass only the widest.
std::optional<Spot> SightSpace::SpotOf(NodeId node) const {
  const std::optional<Spot> spot = MeshSpace::SpotOf(node);
  if (!spot || std::ranges::contains(plan().RegionAt(spot->piece).corners, node, &Corner::node))
    return spot;
  std::vector<Spot> sides = TwinsOf(*spot);
  sides.push_back(*spot);
  return std::ranges::max(sides, {},
                          [this](const Spot& side) { return FreeAngleAt(plan(), side); });
}

Box SightSpace::Attach(const Spot& spot, Direction /*direction*/, std::vector<Hop>& hops) const {
  const Box bounds = graph().Attach(spot, hops);
  if (plan().margin() > 0 && IsAtEdge(plan(), spot)) AddHopsAlongWalls(spot.at, spot.piece, hops);
  return bounds;
}

Box SightSpace::Expand(NodeId node, const Point* came_from, Direction /*direction*/,
                       std::vector<Hop>& hops) const {
  const auto [corner, region] = CornerOf(node);
  if (corner == nullptr) return {};
  const Box bounds = graph().Expand(*corner, region, came_from, hops);
  if (plan().margin() > 0) AddHopsAlongWalls(corner->at, region, hops);
  return bounds;
}

// The edge of a margin is made of strips whose rounded corners kink it, and a sweep along it can
// miss the corner at its end.
void SightSpace::AddHopsAlongWalls(Lattice from, uint32_t home, std::vector<Hop>& hops) const {
  const double slack = surface().frame().ToUnits(straightness());
  ForEachVertexAlongWalls(plan(), home, from, slack, [&](Lattice vertex, uint32_t region) {
    const std::span<const Corner> corners = plan().RegionAt(region).corners;
    const auto corner = std::ranges::find(corners, vertex, &Corner::at);
    if (corner == corners.end() || vertex == from) return;
    hops.push_back({corner->node, unit_cost() * Length(AsPoint(vertex - from))});
  });
}

// Another version's hop along a wall may graze a corner that only this one's rounding has left, and
// an end on a wall may be in a sliver that rounding has laid over its neighbour.
double SightSpace::HopCost(const Spot& from, const Spot& to) const {
  const double exact =
      graph().HopCost({from.point, from.at, Skim(plan(), from, to.at, nullptr)}, to);
  const bool grazes = exact == kInfinity && (IsAtEdge(plan(), from) || IsAtEdge(plan(), to));
  return grazes ? LineCost(from, to) : exact;
}

bool SightSpace::MayBeTangent(NodeId node, Point towards) const {
  const Corner* corner = CornerOf(node).first;
  return corner == nullptr || graph().MayBeTangent(*corner, towards);
}

float SightSpace::Lean(NodeId node, Point towards) const {
  const Corner* corner = CornerOf(node).first;
  return corner == nullptr ? 0 : graph().Lean(*corner, towards);
}

std::unique_ptr<PatchCutter> SightSpace::CutPatches(std::span<const Guest> guests,
                                                    Budget& budget) const {
  std::vector<uint32_t> regions;
  plan().ForEachRegion([&](uint32_t region) { regions.push_back(region); });
  const auto rim_of = [this](uint32_t region, const LatticeBox& box) {
    Points outline;
    for (const Side& side : plan().SidesOf(region)) outline.push_back(AsPoint(side.from));
    ClipFromAbove(outline, Box{AsPoint(box.low), AsPoint(box.high)}.Grown(1));
    Ring rim;
    for (const Point corner : outline) rim.push_back(Rounded(corner));
    return HullOf(rim);
  };
  return CutCornerPatches(
      plan(), regions, [](const Spot& spot) { return spot.piece; }, unit_cost(), guests, budget,
      rim_of);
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
