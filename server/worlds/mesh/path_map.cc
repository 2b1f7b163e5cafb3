#include "worlds/mesh/path_map.h"

#include <algorithm>

namespace wend::mesh {

// The floorplan, with nothing in or beyond a region that the latest source cannot win.
class PathMap::Unbeaten {
 public:
  explicit Unbeaten(const PathMap& map) : map_(map) {}

  static constexpr int kRounding = Floorplan::kRounding;

  Region RegionAt(uint32_t number) const {
    const Region region = map_.space_.plan().RegionAt(number);
    return map_.IsBeaten(number, region) ? Region{} : region;
  }
  Point ToWorld(Lattice at) const { return map_.space_.plan().ToWorld(at); }
  Lattice ToLattice(Point point) const { return map_.space_.plan().ToLattice(point); }

 private:
  const PathMap& map_;
};

Box PathMap::Attach(const Spot& spot, double cost, std::vector<Hop>& hops) {
  sources_.push_back({spot.at, cost});
  Box bounds;
  Look(spot.piece, nullptr, hops, bounds);
  return bounds;
}

Box PathMap::Expand(NodeId node, const Point* came_from, double cost, std::vector<Hop>& hops) {
  const auto [corner, region] = space_.CornerOf(node);
  sources_.push_back({corner != nullptr ? corner->at : Lattice{}, cost});
  Box bounds;
  if (corner == nullptr) return bounds;
  const float lean = came_from == nullptr ? 0 : space_.graph().Lean(*corner, *came_from);
  for (const Cone& cone : TautCones(*corner, lean)) Look(region, &cone, hops, bounds);
  return bounds;
}

PathMap::Arrival PathMap::At(const Spot& spot) const {
  Arrival best;
  const auto known = regions_.find(spot.piece);
  if (known == regions_.end()) return best;
  for (uint32_t i = known->second.first_window; i != kNone; i = windows_[i].next) {
    const Source& source = sources_[windows_[i].source];
    if (source.cost > best.cost || !windows_[i].cone.Holds(spot.at - source.at)) continue;
    // Of sources that are as good, the earliest makes the fewest hops.
    const double cost = CostTo(source, spot.at);
    if (cost <= best.cost) best = {cost, windows_[i].source};
  }
  return best;
}

void PathMap::Look(uint32_t home, const Cone* cone, std::vector<Hop>& hops, Box& bounds) {
  const Lattice eye = sources_.back().at;
  const Unbeaten plan(*this);
  sweep_.Run(plan, eye, home, cone);
  for (const Corner* corner : sweep_.corners()) {
    if (corner->IsTangent(corner->at - eye))
      hops.push_back({corner->node, CostTo({eye, 0}, corner->at)});
  }
  for (const uint32_t region : sweep_.homes()) Open(region, {});
  for (const Sweep::View& view : sweep_.views()) Open(view.region, view.cone);
  bounds.Include(space_.surface().frame().ToWorld(sweep_.bounds()));
}

bool PathMap::IsBeaten(uint32_t number, const Region& region) const {
  const Source& source = sources_.back();
  const double least =
      CostTo(source, {std::clamp(source.at.x, region.bounds.low.x, region.bounds.high.x),
                      std::clamp(source.at.y, region.bounds.low.y, region.bounds.high.y)});
  if (least > budget_) return true;
  const auto known = regions_.find(number);
  return known != regions_.end() && least > known->second.dearest;
}

// The source sees some spot of the region, and that sees all the rest.
void PathMap::Open(uint32_t number, const Cone& cone) {
  const Region region = space_.plan().RegionAt(number);
  if (IsBeaten(number, region)) return;
  const Source& source = sources_.back();
  const auto farther = [](int32_t eye, int32_t low, int32_t high) {
    return eye - low > high - eye ? low : high;
  };
  const double farthest =
      CostTo(source, {farther(source.at.x, region.bounds.low.x, region.bounds.high.x),
                      farther(source.at.y, region.bounds.low.y, region.bounds.high.y)});
  Known& known = regions_[number];
  known.dearest =
      std::min(known.dearest, CostTo({region.bounds.low, farthest}, region.bounds.high));
  windows_.push_back({cone, static_cast<uint32_t>(sources_.size() - 1), known.first_window});
  known.first_window = static_cast<uint32_t>(windows_.size() - 1);
}

double PathMap::CostTo(const Source& source, Lattice at) const {
  return source.cost + unit_cost_ * Length(AsPoint(at - source.at));
}

}  // namespace wend::mesh
