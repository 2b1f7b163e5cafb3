#include "routing/repair/breach.h"

#include <algorithm>
#include <utility>

#include "search/cost_rows.h"
#include "search/ranked.h"

namespace wend {
namespace {

std::vector<Box> Disjoint(std::span<const Box> boxes) {
  std::vector<Box> merged;
  for (Box box : boxes) {
    const auto absorb = [&box](const Box& other) {
      if (!box.Overlaps(other)) return false;
      box.Include(other);
      return true;
    };
    while (std::erase_if(merged, absorb) > 0) {
    }
    merged.push_back(box);
  }
  return merged;
}

// The least cost from each of `spots` to each, by hops between them (Floyd and Warshall). A row
// holds the costs into one spot.
std::vector<float> CostsAmong(std::span<const Spot> spots, const Space& space) {
  std::vector<float> costs;
  for (const Spot& to : spots) {
    for (const Spot& from : spots) costs.push_back(static_cast<float>(space.HopCost(from, to)));
  }
  const auto row = [&](size_t to) {
    return std::span(costs).subspan(to * spots.size(), spots.size());
  };
  for (size_t via = 0; via < spots.size(); ++via) {
    for (size_t to = 0; to < spots.size(); ++to) LowerBy(row(to)[via], row(via), row(to));
  }
  return costs;
}

// Empty if the breach has too many nodes.
std::vector<float> CostsWithin(const Breach& breach, const Space& ground) {
  constexpr size_t kMostSpots = 128;
  std::vector<NodeId> nodes;
  if (!ground.NodesIn(breach.box, nodes) || breach.mouths.size() + nodes.size() > kMostSpots) {
    return {};
  }
  std::vector<Spot> spots = breach.mouths;
  for (const NodeId node : nodes) {
    if (const std::optional<Spot> spot = ground.SpotOf(node)) spots.push_back(*spot);
  }
  const std::vector<float> among_all = CostsAmong(spots, ground);
  std::vector<float> costs;
  for (size_t to = 0; to < breach.mouths.size(); ++to) {
    const auto row = std::span(among_all).subspan(to * spots.size(), breach.mouths.size());
    costs.append_range(row);
  }
  return costs;
}

void PriceCrossings(const Space& ground, StraightBound straight, Breach& breach) {
  const std::vector<float> within = CostsWithin(breach, ground);
  for (const Spot& to : breach.mouths) {
    for (const Spot& from : breach.mouths) {
      const auto bound =
          static_cast<float>(std::max(straight(from.point, to.point) - 2 * breach.slack, 0.));
      const float exact = within.empty() ? bound : within[breach.crossings.size()];
      breach.crossings.push_back(breach.slack == 0 || exact == kFloatInfinity ? exact : bound);
    }
  }
}

}  // namespace

std::optional<std::vector<Breach>> FindBreaches(std::span<const Box> boxes, const Space& ground,
                                                StraightBound straight, size_t most_mouths) {
  std::vector<Breach> breaches;
  size_t mouths = 0;
  for (const Box& box : Disjoint(boxes)) {
    Breach& breach = breaches.emplace_back(Breach{box});
    if (breach.is_point()) continue;
    const std::optional<double> slack = ground.Skirt(box, breach.mouths);
    mouths += breach.mouths.size();
    if (!slack || mouths > most_mouths) return std::nullopt;
    breach.slack = static_cast<float>(*slack);
  }
  for (Breach& breach : breaches) {
    if (!breach.mouths.empty()) PriceCrossings(ground, straight, breach);
  }
  return breaches;
}

}  // namespace wend
