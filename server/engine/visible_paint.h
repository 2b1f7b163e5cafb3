#pragma once

#include <functional>

#include "geometry/zone.h"
#include "worlds/world.h"

namespace wend {

// Returns a test to which the zones that were painted in `world` are shown, latest first. It says
// whether each still shows anywhere, and the world is the same without those that do not. No more
// show than a grid has cells or a graph nodes. On a mesh, those show that the world still holds.
// `world` must outlive the test.
std::function<bool(const Zone&)> VisiblePaintOf(const World& world);

}  // namespace wend
