#include "worlds/mesh/portal_space.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "worlds/mesh/spots.h"
#include "worlds/mesh/walk.h"

namespace wend::mesh {

// A portal as long as a usual face gets one waypoint. A mesh of few faces can afford more.
PortalSpace::PortalSpace(std::shared_ptr<const MeshWorld> world, const Body& body,
                         const Space* previous)
    : MeshSpace(std::move(world), body, previous) {
  constexpr size_t kFewFaces = 2048;
  const auto faces = static_cast<double>(std::max(surface().faces().size(), kFewFaces));
  spacing_ =
      std::max(surface().frame().ToUnits(2 * std::sqrt(surface().walkable_area() / faces)), 1.);
}

template <typename Visit>
void PortalSpace::ForEachWaypoint(const Portal& portal, const Visit& visit) const {
  constexpr double kMostWaypoints = 8;
  const Lattice along = portal.left - portal.right;
  const int count =
      static_cast<int>(std::min(Length(AsPoint(along)) / spacing_ + 1, kMostWaypoints));
  const Point middle = (AsPoint(portal.right) + AsPoint(portal.left)) * 0.5;
  const Point step = AsPoint(along) * (0.5 / count);
  for (int i = 1 - count; i < count; i += 2) visit(Rounded(middle + step * i));
}

NodeId PortalSpace::NameOf(uint32_t region, const Portal& portal, Lattice waypoint) const {
  return surface().NameOf(plan().OutlineOf(std::min(region, portal.beyond)).face, waypoint);
}

const Portal* PortalSpace::PortalWith(uint32_t region, Lattice waypoint) const {
  for (const Portal& portal : plan().RegionAt(region).portals) {
    if (!LatticeBox::Spanning(portal.right, portal.left).Overlaps({waypoint, waypoint})) continue;
    bool found = false;
    ForEachWaypoint(portal, [&](Lattice at) { found = found || at == waypoint; });
    if (found) return &portal;
  }
  return nullptr;
}

PortalSpace::Entries PortalSpace::RegionsAt(uint32_t region, Lattice waypoint) const {
  Entries entries = {{region}};
  for (uint32_t i = 0; i < entries.size(); ++i) {
    for (const Portal& portal : plan().RegionAt(entries[i].region).portals) {
      if (!LatticeBox::Spanning(portal.right, portal.left).Overlaps({waypoint, waypoint}) ||
          std::ranges::contains(entries, portal.beyond, &Entry::region)) {
        continue;
      }
      ForEachWaypoint(portal, [&](Lattice at) {
        if (at == waypoint) entries.push_back({portal.beyond, i, &portal});
      });
    }
  }
  return entries;
}

std::vector<NodeId> PortalSpace::Nodes() const {
  std::vector<NodeId> nodes;
  plan().ForEachRegion([&](uint32_t region) {
    for (const Portal& portal : plan().RegionAt(region).portals) {
      if (portal.beyond < region) continue;
      ForEachWaypoint(portal, [&](Lattice at) { nodes.push_back(NameOf(region, portal, at)); });
    }
  });
  std::ranges::sort(nodes);
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
  return nodes;
}

void PortalSpace::AddHops(uint32_t region, Lattice from, std::vector<Hop>& hops,
                          Box& bounds) const {
  const double rate = rates().In(region) * surface().frame().unit();
  const Region whole = plan().RegionAt(region);
  for (const Portal& portal : whole.portals) {
    ForEachWaypoint(portal, [&](Lattice at) {
      hops.push_back({NameOf(region, portal, at), rate * Length(AsPoint(at - from))});
    });
  }
  bounds.Include(surface().frame().ToWorld(whole.bounds));
}

Box PortalSpace::Attach(const Spot& spot, Direction /*direction*/, std::vector<Hop>& hops) const {
  Box bounds;
  AddHops(spot.piece, spot.at, hops, bounds);
  return bounds;
}

Box PortalSpace::Expand(NodeId node, const Point* /*came_from*/, Direction /*direction*/,
                        std::vector<Hop>& hops) const {
  const Lattice waypoint = surface().PlaceOf(node).at;
  Entries entries;
  surface().ForEachFaceOf(node, [&](uint32_t face) {
    for (auto [region, end] = plan().RegionsOf(face); region < end && entries.empty(); ++region) {
      if (PortalWith(region, waypoint) != nullptr) entries = RegionsAt(region, waypoint);
    }
  });
  Box bounds;
  const size_t first = hops.size();
  for (const Entry& entry : entries) AddHops(entry.region, waypoint, hops, bounds);
  const auto itself = [node](const Hop& hop) { return hop.node == node; };
  hops.erase(std::remove_if(hops.begin() + first, hops.end(), itself), hops.end());
  return bounds;
}

// A line over ground of more than one cost is no hop: a run of waypoints, straightened, is cheaper.
double PortalSpace::HopCost(const Spot& from, const Spot& to) const {
  if (from.piece == to.piece) return rates().In(from.piece) * Distance(from.point, to.point);
  thread_local std::vector<Leg> legs;
  if (!Reaches(Follow(plan(), from, to.point, legs), to)) return kInfinity;
  const double length = Distance(from.point, to.point);
  double least = kInfinity;
  double most = 0;
  rates().Settle(from.point, to.point, legs);
  for (const Leg& leg : legs) {
    if ((leg.leaves - leg.enters) * length <= straightness()) continue;
    least = std::min(least, rates().In(leg.region));
    most = std::max(most, rates().In(leg.region));
  }
  return least < most ? kInfinity : most * length;
}

// Each hop crosses the cheapest region that has both of its ends.
size_t PortalSpace::AddTurns(std::span<const NodeId> nodes, const Spot& goal,
                             std::vector<Joint>& turns) const {
  const Spot start = turns.back().spot;
  std::vector<Crossing> corridor;
  corridor.reserve(nodes.size());
  uint32_t region = start.piece;
  Lattice waypoint = start.at;
  size_t used = 0;
  for (; used <= nodes.size(); ++used) {
    const bool last = used == nodes.size();
    const Lattice next = last ? goal.at : surface().PlaceOf(nodes[used]).at;
    const Entries entries = RegionsAt(region, waypoint);
    const Entry* best = nullptr;
    for (const Entry& entry : entries) {
      if (best != nullptr && rates().In(entry.region) >= rates().In(best->region)) continue;
      if (last ? entry.region == goal.piece : PortalWith(entry.region, next) != nullptr)
        best = &entry;
    }
    if (best == nullptr) break;
    region = best->region;
    const size_t first = corridor.size();
    for (; best->portal != nullptr; best = &entries[best->earlier]) {
      corridor.insert(corridor.begin() + first,
                      {*best->portal, waypoint, rates().In(best->region)});
    }
    waypoint = next;
  }
  for (const Bend& bend : Straighten(start.at, rates().In(start.piece), corridor, waypoint)) {
    const Portal& portal = corridor[bend.crossing].portal;
    const std::span<const Corner> corners = plan().RegionAt(portal.beyond).corners;
    const bool firm = (bend.at != portal.right && bend.at != portal.left) ||
                      std::ranges::contains(corners, bend.at, &Corner::at);
    turns.push_back({*NearestIn(plan(), portal.beyond, plan().ToWorld(bend.at)), firm});
  }
  if (used > 0 && used <= nodes.size()) {
    turns.push_back({*NearestIn(plan(), region, plan().ToWorld(waypoint))});
  }
  turns.push_back({used < nodes.size() ? SpotOf(nodes[used]).value_or(goal) : goal});
  return used + 1;
}

// A corridor can pass a vertex on the wrong side. Only a wall makes such a bend necessary.
void PortalSpace::CutCorners(std::vector<Joint>& turns) const {
  size_t kept = 0;
  std::optional<double> arrival;  // The cost from the last turn kept to this one, once known.
  for (size_t i = 1; i + 1 < turns.size(); ++i) {
    const double direct = turns[i].firm ? kInfinity : LineCost(turns[kept].spot, turns[i + 1].spot);
    std::optional<double> onward;
    if (direct < kInfinity) {
      if (!arrival) arrival = LineCost(turns[kept].spot, turns[i].spot);
      onward = LineCost(turns[i].spot, turns[i + 1].spot);
    }
    const bool needless = onward && direct <= (*arrival + *onward) * (1 + 1e-9);
    arrival = needless ? direct : onward;
    if (!needless) turns[++kept] = turns[i];
  }
  turns.erase(turns.begin() + static_cast<ptrdiff_t>(kept + 1), turns.end() - 1);
}

void PortalSpace::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                       DrawStyle style, double cost_before, Polyline& line) const {
  std::vector<Joint> turns = {{start}};
  for (size_t used = 0; used <= nodes.size();) used += AddTurns(nodes.subspan(used), goal, turns);
  const size_t first = line.points.size();
  line.Append(start.point, cost_before);
  CutCorners(turns);
  for (const Joint& turn : std::span(turns).subspan(1))
    line.Extend(first, turn.spot.point, 0, straightness());
  Retrace(start, first, style, line);
}

}  // namespace wend::mesh
