#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "geometry/point.h"
#include "geometry/zone.h"

namespace wend {

inline constexpr uint32_t kMostSlots = 10'000;  // Of one place.

// A named point or region. Adding a name again replaces it.
struct Place {
  std::string name;
  std::optional<Point> position;  // Where paths to it end. Unset: the middle of the region.
  std::optional<Zone> region;
  std::vector<std::string> tags;

  // The game's own slots. With none, they are laid out over the region, or round the position.
  std::vector<Point> slots;
  // How many units may hold a slot at once. Unset: as many as there are slots, or 1 for a point.
  std::optional<uint32_t> capacity;
  // The least distance between slots that are laid out. Unset: a cell on a grid, and
  // elsewhere three times the default radius, or what suits the region if that is 0.
  std::optional<double> spacing;
};

// Removes a room too.
struct RemovePlace {
  std::string name;
};

}  // namespace wend
