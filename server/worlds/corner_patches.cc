#include "worlds/corner_patches.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "worlds/gated_patches.h"

namespace wend {
namespace {

// How a region is cut into boxes of one size.
struct BoxGrid {
  Lattice low;
  Lattice size;
  int32_t columns = 1;
  int32_t rows = 1;
  uint32_t first_patch = 0;

  BoxGrid(const LatticeBox& bounds, double side) : low(bounds.low) {
    const Lattice whole = bounds.high - low;
    columns = std::max(static_cast<int32_t>(std::lround(whole.x / side)), 1);
    rows = std::max(static_cast<int32_t>(std::lround(whole.y / side)), 1);
    size = {whole.x / columns + 1, whole.y / rows + 1};
  }

  uint32_t count() const { return columns * rows; }
  // A box is named by its column and row.
  Lattice LowOf(Lattice box) const { return low + Lattice{box.x * size.x, box.y * size.y}; }
  Lattice BoxAt(Lattice at) const {
    return {std::clamp((at.x - low.x) / size.x, 0, columns - 1),
            std::clamp((at.y - low.y) / size.y, 0, rows - 1)};
  }
};

// A gate is reached in a straight line, from within a cone.
struct SightPricer {
  struct Offset {
    float x;
    float y;
  };
  struct Gate {
    Offset at;     // From the patch's origin, in units of cost.
    Offset right;  // The edges of its cone, of length 1.
    Offset left;
  };

  float Cost(const PatchPoint& point, const Gate& gate) const {
    const float x = point.x - gate.at.x;
    const float y = point.y - gate.at.y;
    const float cost = std::sqrt(x * x + y * y);
    const float inside =
        std::min(gate.right.x * y - gate.right.y * x, gate.left.y * x - gate.left.x * y);
    const float rounding = (point.x + point.y) * 3e-7F + slack + cost * 2e-7F;
    // The sign of the sum picks between the cost and infinity, with no branch.
    return std::max(cost, std::copysign(kFloatInfinity, -(inside + rounding)));
  }

  float slack;  // How far a point may lie outside a cone, apart from rounding.
};

class CornerPatches final : public GatedPatches<SightPricer> {
 public:
  CornerPatches(RegionFinder finder, double cost)
      : GatedPatches({static_cast<float>(cost / 8)}),
        find_region(std::move(finder)),
        unit_cost(cost) {}

  size_t bytes() const override {
    return GatedPatches::bytes() + grids.capacity() * sizeof(*grids.begin());
  }

  PatchPoint Locate(const Spot& spot) const override {
    const BoxGrid& grid = grids.find(find_region(spot))->second;
    const Lattice box = grid.BoxAt(spot.at);
    const Lattice offset = spot.at - grid.LowOf(box);
    return {.patch = grid.first_patch + box.y * grid.columns + box.x,
            .x = static_cast<float>(offset.x * unit_cost),
            .y = static_cast<float>(offset.y * unit_cost)};
  }

  const RegionFinder find_region;
  const double unit_cost;
  absl::flat_hash_map<uint32_t, BoxGrid> grids;  // By region.
};

// Boxes somewhat over the regions' mean size cut up only the large ones. Smaller boxes are quicker
// to join, so they grow only as far as a large map needs to save memory.
double BoxSideFor(std::span<const Sightings::Seen> regions) {
  constexpr size_t kUsualGates = 1'500'000;
  double area = 0;
  for (const Sightings::Seen& region : regions) {
    const Lattice size = region.bounds.high - region.bounds.low;
    area += (size.x + 1.) * (size.y + 1.);
  }
  const double mean = std::sqrt(area / static_cast<double>(regions.size() + 1));
  for (const double times : {1.4, 2., 3.}) {
    size_t most_gates = 0;
    for (const Sightings::Seen& region : regions) {
      most_gates += BoxGrid(region.bounds, times * mean).count() * region.sightings.size();
    }
    if (most_gates <= kUsualGates) return times * mean;
  }
  return 4 * mean;
}

Point Unit(Lattice direction) {
  const Point way = {1. * direction.x, 1. * direction.y};
  return way * (1 / Length(way));
}

class CornerCutter final : public PatchCutter {
 public:
  CornerCutter(Sightings sightings, RegionFinder find_region, double unit_cost, RimFinder find_rim)
      : sightings_(std::move(sightings)),
        find_rim_(std::move(find_rim)),
        made_(std::make_unique<CornerPatches>(std::move(find_region), unit_cost)) {
    const double side = BoxSideFor(sightings_.regions());
    for (const Sightings::Seen& region : sightings_.regions()) {
      BoxGrid grid(region.bounds, side);
      grid.first_patch = std::exchange(size_, size_ + grid.count());
      made_->grids.emplace(region.id, grid);
    }
  }

  uint32_t size() const override { return size_; }

  std::span<const Hop> Open() override {
    const Sightings::Seen& region = sightings_.regions()[region_];
    const BoxGrid& grid = made_->grids.at(region.id);
    const auto box = static_cast<int32_t>(made_->size() - grid.first_patch);
    const Lattice low = grid.LowOf({box % grid.columns, box / grid.columns});
    const Lattice high = region.bounds.Intersection({low, low + grid.size}).high;
    box_ = {low, {high.x, low.y}, {low.x, high.y}, high};
    if (made_->size() + 1 == grid.first_patch + grid.count()) ++region_;
    rim_ = find_rim_ ? find_rim_(region.id, {low, high}) : Rim(box_.begin(), box_.end());
    if (rim_.size() > kMostRimCorners) rim_.assign(box_.begin(), box_.end());
    gates_.clear();
    for (const Sightings::Sighting& sighting : region.sightings) {
      if (!rim_.empty()) Consider(sighting);
    }
    Store();
    hops_.clear();
    for (const Gate& gate : gates_) hops_.push_back(gate.hop);
    return hops_;
  }

  // An entry is dropped if another's gate sees the whole patch and is no dearer anywhere in it.
  Thinned Thin(std::span<HubEntry> entries, std::span<const HubEntry> rivals) override {
    std::ranges::sort(entries, {}, [this](HubEntry entry) {
      return std::pair(gates_[entry.gate()].to_middle + entry.distance(), entry.gate());
    });
    size_t kept = 0;
    for (const HubEntry entry : entries) {
      const auto beats = [&](HubEntry other) {
        const double ahead = entry.distance() - static_cast<double>(other.distance());
        if (other.gate() == entry.gate()) return ahead >= 0;
        const Gate& rival = gates_[other.gate()];
        const Gate& gate = gates_[entry.gate()];
        for (size_t i = 0; i < rim_.size(); ++i) {
          if (rival.most[i] > gate.least[i] + ahead) return false;
        }
        return true;
      };
      if (std::ranges::none_of(entries.first(kept), beats) && std::ranges::none_of(rivals, beats)) {
        entries[kept++] = entry;
      }
    }
    return {kept, kept > 0 ? PlaneUnder(entries.first(kept)) : LowerPlane()};
  }

  std::unique_ptr<const Patches> Finish() override {
    made_->Shrink();
    return std::move(made_);
  }

 private:
  static constexpr size_t kMostRimCorners = 6;

  // Distance is convex, so over the patch it is at least its tangent plane at the middle, and the
  // gap between one distance and another's plane is widest at a corner of its rim.
  struct Gate {
    Lattice at;
    Cone cone;
    Hop hop;
    double to_middle;
    Point slope;                                // Of that plane.
    std::array<double, kMostRimCorners> least;  // That plane, at each corner of the rim.
    std::array<double, kMostRimCorners> most;   // The distance there; infinite outside the cone.
  };

  Point ToCost(Lattice offset) const {
    return Point{1. * offset.x, 1. * offset.y} * made_->unit_cost;
  }

  void Consider(const Sightings::Sighting& sighting) {
    const Sightings::Eye& eye = sightings_.eyes()[sighting.eye];
    const Lattice at = eye.corner.at;
    const Cone& cone = sighting.cone;
    const auto some_corner = [&](const auto& test) {
      return std::ranges::any_of(box_, [&](Lattice corner) { return test(corner - at); });
    };
    if (!some_corner([&](Lattice way) { return Cross(cone.right, way) >= 0; }) ||
        !some_corner([&](Lattice way) { return Cross(way, cone.left) >= 0; })) {
      return;
    }
    Point middle;
    for (const Lattice corner : rim_) middle = middle + ToCost(corner - at);
    middle = middle * (1 / static_cast<double>(rim_.size()));
    Gate gate = {.at = at, .cone = cone, .to_middle = Length(middle)};
    if (gate.to_middle > 0) gate.slope = middle * (1 / gate.to_middle);
    for (size_t i = 0; i < rim_.size(); ++i) {
      const Point way = ToCost(rim_[i] - at);
      gate.least[i] = Dot(way, gate.slope);
      gate.most[i] = cone.Holds(rim_[i] - at) ? Length(way) : kInfinity;
    }
    gate.hop = {eye.corner.node, 0, eye.is_guest ? 0 : WidestLean(eye.corner, cone)};
    gates_.push_back(gate);
  }

  void Store() {
    const auto narrowed = [](Point point) {
      return SightPricer::Offset{static_cast<float>(point.x), static_cast<float>(point.y)};
    };
    stored_.clear();
    for (const Gate& gate : gates_) {
      SightPricer::Gate& stored = stored_.emplace_back();
      stored.at = narrowed(ToCost(gate.at - box_.front()));
      if (std::ranges::max(gate.most) < kInfinity) continue;  // With no edges it hides nothing.
      stored.right = narrowed(Unit(gate.cone.right));
      stored.left = narrowed(Unit(gate.cone.left));
    }
    made_->AddPatch(stored_);
  }

  LowerPlane PlaneUnder(std::span<const HubEntry> entries) const {
    // A spot may lie a point or two outside the rim.
    const double outside = 4 * made_->unit_cost;
    LowerPlane plane(gates_[entries.front().gate()].slope);
    for (size_t i = 0; i < rim_.size(); ++i) {
      double least = kInfinity;
      for (const HubEntry entry : entries) {
        least = std::min(least, gates_[entry.gate()].least[i] + entry.distance());
      }
      plane.LowerTo(ToCost(rim_[i] - box_.front()), least - outside);
    }
    return plane;
  }

  // The lean of the direction in both the cone and the box that lies nearest to the wall.
  float WidestLean(const Corner& corner, const Cone& cone) const {
    const bool on_first = Cross(corner.first_face, cone.right) < 0;
    const Lattice edge = on_first ? cone.left : cone.right;
    const float at_edge = std::abs(corner.LeanOfAny(edge));
    float size = 1;
    for (const Lattice place : box_) {
      const Lattice way = place - corner.at;
      const bool inside_edge = (on_first ? Cross(way, edge) : Cross(edge, way)) > 0;
      if (!inside_edge) size = at_edge;
      if (inside_edge && cone.Holds(way)) size = std::min(size, std::abs(corner.LeanOfAny(way)));
    }
    size = std::min(size, std::abs(corner.LeanOfAny(on_first ? cone.right : cone.left)));
    return on_first ? -size : size;
  }

  Sightings sightings_;
  RimFinder find_rim_;
  std::unique_ptr<CornerPatches> made_;
  uint32_t size_ = 0;
  size_t region_ = 0;
  std::array<Lattice, 4> box_;
  Rim rim_;  // Of the part of the region that is in the box.
  std::vector<Hop> hops_;
  std::vector<Gate> gates_;
  std::vector<SightPricer::Gate> stored_;
};

}  // namespace

void Sightings::AddRegion(uint32_t id, const Region& region) {
  if (region.bounds.empty()) return;  // Flat, and with no bounds of its own.
  places_[id] = static_cast<uint32_t>(regions_.size());
  regions_.push_back({id, region.bounds});
}

// Cones that enter one region side by side are joined again.
void Sightings::Note(const Sweep& sweep, const Cone& cone) {
  views_.assign(sweep.views().begin(), sweep.views().end());
  for (const uint32_t home : sweep.homes()) views_.push_back({cone, home});
  std::ranges::sort(views_, [](const Sweep::View& one, const Sweep::View& other) {
    return one.region != other.region ? one.region < other.region
                                      : Cross(one.cone.right, other.cone.right) > 0;
  });
  for (auto view = views_.begin(); view != views_.end();) {
    const uint32_t region = view->region;
    Cone joined = view->cone;
    for (; view != views_.end() && view->region == region &&
           Cross(view->cone.right, joined.left) >= 0;
         ++view) {
      if (Cross(joined.left, view->cone.left) > 0) joined.left = view->cone.left;
    }
    const auto place = places_.find(region);
    if (place == places_.end()) continue;
    regions_[place->second].sightings.push_back({static_cast<uint32_t>(eyes_.size() - 1), joined});
    ++count_;
  }
}

std::unique_ptr<PatchCutter> CutCornerPatches(Sightings sightings, RegionFinder find_region,
                                              double unit_cost, RimFinder find_rim) {
  return std::make_unique<CornerCutter>(std::move(sightings), std::move(find_region), unit_cost,
                                        std::move(find_rim));
}

}  // namespace wend
