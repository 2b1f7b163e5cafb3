#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace wend {

using AreaId = uint8_t;
inline constexpr AreaId kWall = 0;
inline constexpr AreaId kGround = 1;

using AreaSet = std::bitset<256>;  // By id.

// A kind of terrain, or of link.
struct Area {
  std::string name;
  double cost = 1;          // Of a unit of length, for a mover that does not say otherwise.
  bool impassable = false;  // To a mover that gives it no cost. Once defined, `cost` is infinite.
  bool opaque = false;

  friend bool operator==(const Area&, const Area&) = default;
};

// The areas of a world, at most 256. It starts with `wall` and `ground`. An area keeps its id and
// its traits for good.
class Areas {
 public:
  Areas();

  // Adds an area, or finds the same one again. INVALID_ARGUMENT if it is malformed, exists with
  // other traits, or is one too many.
  absl::StatusOr<AreaId> Define(Area area);

  std::optional<AreaId> Find(const std::string& name) const;
  const Area& operator[](AreaId id) const { return areas_[id]; }
  size_t size() const { return areas_.size(); }

  bool AnyOpaque(const AreaSet& among) const;

 private:
  std::vector<Area> areas_;
};

// INVALID_ARGUMENT unless `cost` is one that the area called `name` could have.
absl::Status CheckAreaCost(const std::string& name, double cost);

}  // namespace wend
