#pragma once

#include <memory>

#include "worlds/mesh/mesh_map.h"

namespace wend {

// A floor 24 by 10, and a balcony at height 4 over its first 10 by 10. A ramp 3 wide, along y = 0,
// leads down from the balcony's edge to the floor at x = 20.
inline std::shared_ptr<const World> TwoStoreys() {
  MeshMap map;
  const auto add = [&](Point low, Point high) {
    map.faces.push_back({{low, {high.x, low.y, high.z}, high, {low.x, high.y, low.z}}});
  };
  add({0, 3, 0}, {24, 10, 0});
  add({0, 0, 0}, {10, 3, 0});
  add({20, 0, 0}, {24, 3, 0});
  add({10, 0, 4}, {20, 3, 0});
  add({0, 0, 4}, {10, 10, 4});
  return MakeMeshWorld(map).value();
}

}  // namespace wend
