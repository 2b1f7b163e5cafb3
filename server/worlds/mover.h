#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "worlds/areas.h"

namespace wend {

// Who walks, as a caller describes it. Areas that a world lacks are passed over, so that one mover
// serves every map of a game.
struct Mover {
  std::optional<double> radius;  // In world units. Unset: the world's default.
  std::map<std::string, double> area_costs;
  std::vector<std::string> avoid_areas;
  std::optional<bool> four_way;

  friend bool operator==(const Mover&, const Mover&) = default;

  // This mover with each field that `other` sets taken from `other`; area costs one by one.
  Mover OverriddenBy(const Mover& other) const;
};

enum class PathKind { kSteps, kSmooth };

// A mover as one world sees it, for one kind of path. Equal bodies share their spaces and indexes.
struct Body {
  double radius = 0;
  PathKind kind = PathKind::kSmooth;
  bool four_way = false;
  // Where it differs from the world's costs, in order of area. Infinite for an avoided area.
  std::vector<std::pair<AreaId, double>> own_costs;

  friend bool operator==(const Body&, const Body&) = default;
};

// What a unit of length costs a body in each area: infinite where it may not go.
using AreaCosts = std::array<double, 256>;
AreaCosts CostsOf(const Body& body, const Areas& areas);

// The least and the most that it pays in those of the `used` areas that it may enter.
std::pair<double, double> CostRangeIn(const AreaCosts& costs, const AreaSet& used);

}  // namespace wend
